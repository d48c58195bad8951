tables:
  plan-stateful:
    namespace: kubernetes_namespace kubernetes_namespace_v1
    claim: kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1
    volume: kubernetes_persistent_volume kubernetes_persistent_volume_v1
    stateful set: kubernetes_stateful_set kubernetes_stateful_set_v1

  plan-routine:
    - kubernetes_job kubernetes_job_v1 kubernetes_pod kubernetes_pod_v1 kubernetes_config_map kubernetes_config_map_v1

  plan-state-stores:
    - [kubernetes_namespace kubernetes_namespace_v1, kubernetes, namespace, metadata.name]

  plan-watched:
    - - kubernetes_manifest
      - manifest.kind
      - destroyed Namespace|PersistentVolume|PersistentVolumeClaim|StatefulSet|CustomResourceDefinition
      - plan.stateful-destroy
      - what it holds is lost
    - [kubernetes_persistent_volume kubernetes_persistent_volume_v1, spec.persistent_volume_reclaim_policy, was Retain, plan.protection-removed, its data would go with its claim]
    - [kubernetes_storage_class kubernetes_storage_class_v1, reclaim_policy, was Retain, plan.protection-removed, new volumes would go with their claims]
    - [&sets kubernetes_stateful_set kubernetes_stateful_set_v1, spec.persistent_volume_claim_retention_policy.when_deleted, becomes Delete, plan.protection-removed, its claims would go with it]
    - [*sets, spec.persistent_volume_claim_retention_policy.when_scaled, becomes Delete, plan.protection-removed, scaling down would delete claims]

    - [&bindings kubernetes_cluster_role_binding kubernetes_cluster_role_binding_v1 kubernetes_role_binding kubernetes_role_binding_v1, role_ref.name, is-surely cluster-admin, plan.admin-grant, its subjects can do anything there, subject.name]
    - [kubernetes_manifest, manifest.roleRef.name, is-surely cluster-admin, plan.admin-grant, its subjects can do anything there, manifest.subjects.name]
    - [*bindings, subject.name, "is-surely system:anonymous|system:unauthenticated|system:authenticated", plan.open-trust, everyone has this role]
    - [kubernetes_cluster_role kubernetes_cluster_role_v1, rule.verbs, "is [*]|escalate|impersonate|bind", plan.iam-wildcard, its holders can take any right in the cluster]

  plan-firewalls:
    - - kubernetes_service kubernetes_service_v1
      - spec
      - type=LoadBalancer /metadata.annotations!=*internal=true|*internal=0.0.0.0/0|*=internal
      - load_balancer_source_ranges?
      - port
      - protocol
      - port
