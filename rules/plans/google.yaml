tables:
  plan-stateful:
    database: >-
      google_sql_database_instance google_sql_database google_alloydb_cluster google_spanner_instance
      google_spanner_database google_bigtable_instance google_firestore_database google_bigquery_dataset
      google_oracle_database_autonomous_database
      google_dataproc_metastore_service google_healthcare_dataset google_healthcare_*_store
    table: google_bigquery_table google_bigtable_table
    cache: google_redis_instance google_redis_cluster google_memorystore_instance
    search index: google_discovery_engine_data_store google_vertex_ai_index google_vertex_ai_featurestore
    bucket: google_storage_bucket
    disk: google_compute_disk google_compute_region_disk google_compute_storage_pool google_netapp_volume
    file system: google_filestore_instance google_parallelstore_instance google_lustre_instance
    queue: google_pubsub_topic google_pubsub_subscription google_pubsub_lite_topic google_cloud_tasks_queue
    stream: google_managed_kafka_cluster google_managed_kafka_topic
    key: google_kms_crypto_key google_kms_crypto_key_version google_kms_key_ring google_privateca_certificate_authority
    secret: google_secret_manager_secret google_secret_manager_regional_secret
    zone: google_dns_managed_zone google_clouddomains_registration
    backup: >-
      google_compute_snapshot google_filestore_backup google_filestore_snapshot google_alloydb_backup
      google_backup_dr_backup_vault google_netapp_backup google_netapp_backup_vault
    cluster: google_container_cluster google_dataproc_cluster google_composer_environment google_vmwareengine_private_cloud
    repository: google_artifact_registry_repository google_sourcerepo_repository google_secure_source_manager_repository
    directory of users: google_active_directory_domain google_identity_platform_tenant
    log: google_logging_project_bucket_config
    project: google_project google_folder

  plan-routine:
    - google_compute_instance_template google_compute_region_instance_template
    - google_secret_manager_secret_version google_storage_bucket_object

  plan-state-stores:
    - [google_storage_bucket google_storage_bucket_acl google_storage_bucket_iam_*, gcs, bucket, name bucket]

  plan-watched:
    - - >-
        google_sql_database_instance google_spanner_database google_bigtable_instance google_bigtable_table
        google_bigquery_table google_alloydb_cluster google_container_cluster google_compute_instance
        google_cloud_run_v2_service google_cloud_run_v2_job google_folder google_redis_instance
        google_privateca_certificate_authority google_secret_manager_secret google_active_directory_domain
        google_dataproc_metastore_service google_oracle_database_autonomous_database
        google_oracle_database_db_system google_oracle_database_*_vm_cluster google_compute_storage_pool
        google_compute_instance_from_template google_cloud_run_v2_worker_pool google_memcache_instance
        google_secret_manager_regional_secret google_workflows_workflow google_bigtable_*_view
      - deletion_protection
      - was true|PROTECTED
      - plan.protection-removed
      - it can be deleted
    - [google_redis_cluster google_memorystore_instance google_filestore_instance, deletion_protection_enabled, was true, plan.protection-removed, it can be deleted]
    - [google_sql_database_instance, settings.deletion_protection_enabled, was true, plan.protection-removed, it can be deleted]
    - [google_spanner_database, enable_drop_protection, was true, plan.protection-removed, it can be dropped]
    - [google_firestore_database, delete_protection_state, was DELETE_PROTECTION_ENABLED, plan.protection-removed, it can be deleted]
    - - >-
        google_active_directory_domain google_alloydb_backup google_alloydb_cluster
        google_artifact_registry_repository google_backup_dr_backup_vault google_bigquery_dataset
        google_bigquery_table google_bigtable_instance google_bigtable_table google_cloud_tasks_queue
        google_composer_environment google_compute_disk google_compute_region_disk google_compute_snapshot
        google_compute_storage_pool google_container_cluster google_dataproc_cluster
        google_dataproc_metastore_service google_discovery_engine_data_store google_dns_managed_zone
        google_filestore_backup google_filestore_instance google_filestore_snapshot
        google_firestore_database google_folder google_healthcare_consent_store google_healthcare_dataset
        google_healthcare_dicom_store google_healthcare_fhir_store google_healthcare_hl7_v2_store
        google_identity_platform_tenant google_kms_crypto_key google_kms_crypto_key_version
        google_logging_project_bucket_config google_lustre_instance google_managed_kafka_cluster
        google_managed_kafka_topic google_memorystore_instance google_netapp_backup
        google_netapp_backup_vault google_netapp_volume google_oracle_database_autonomous_database
        google_parallelstore_instance google_privateca_certificate_authority google_project
        google_pubsub_lite_topic google_pubsub_subscription google_pubsub_topic google_redis_cluster
        google_redis_instance google_secret_manager_regional_secret google_secret_manager_secret
        google_secure_source_manager_repository google_sourcerepo_repository google_spanner_database
        google_spanner_instance google_sql_database google_sql_database_instance google_storage_bucket
        google_vertex_ai_featurestore google_vertex_ai_index google_vmwareengine_private_cloud
      - deletion_policy
      - was PREVENT|ABANDON
      - plan.protection-removed
      - destroying it would delete it
    - [google_sql_database_instance, settings.backup_configuration.enabled, was true, plan.protection-removed, its backups are deleted]
    - [google_sql_database_instance, settings.backup_configuration.point_in_time_recovery_enabled, was true, plan.protection-removed, its recovery points are deleted]
    - [google_sql_database_instance, settings.backup_configuration.backup_retention_settings.retained_backups, drops, plan.protection-removed, older backups are deleted]
    - [google_sql_database_instance, settings.retain_backups_on_delete, was true, plan.protection-removed, its backups would go with it]
    - [google_sql_database_instance, settings.final_backup_config.enabled, was true, plan.protection-removed, deleting it would keep no backup]
    - [google_alloydb_cluster, continuous_backup_config.enabled, was true, plan.protection-removed, its recovery points are deleted]
    - [google_alloydb_cluster, automated_backup_policy.enabled, was true, plan.protection-removed, it is no longer backed up]
    - [google_firestore_database, point_in_time_recovery_enablement, was POINT_IN_TIME_RECOVERY_ENABLED, plan.protection-removed, its recovery points are deleted]
    - [google_storage_bucket, versioning.enabled, was true, plan.protection-removed, overwritten objects are lost]
    - [google_storage_bucket, retention_policy.retention_period, drops, plan.protection-removed, objects can be deleted sooner]
    - [google_storage_bucket, soft_delete_policy.retention_duration_seconds, drops, plan.protection-removed, deleted objects are kept for less time]
    - [google_storage_bucket, default_event_based_hold, was true, plan.protection-removed, new objects are not held]
    - [google_logging_project_bucket_config, retention_days, drops, plan.protection-removed, older logs are deleted]
    - [google_storage_bucket google_storage_folder google_dns_managed_zone google_spanner_instance google_bigtable_instance google_vertex_ai_featurestore, force_destroy, becomes true, plan.protection-removed, deleting it would take all that it holds]
    - [google_bigquery_dataset, delete_contents_on_destroy, becomes true, plan.protection-removed, deleting it would take all that it holds]
    - - >-
        google_resource_manager_lien google_gke_backup_backup_plan google_backup_dr_backup_plan
        google_backup_dr_backup_plan_association google_firestore_backup_schedule google_spanner_backup_schedule
      - ""
      - deleted
      - plan.protection-removed
      - what it protects is no longer protected

    - [google_storage_bucket, public_access_prevention, was enforced, plan.public-access, it can be made public]
    - [google_*_iam_member, member, &everyone is-surely allUsers|allAuthenticatedUsers, plan.public-access, anyone has this role, role]
    - [google_*_iam_binding, members, *everyone, plan.public-access, anyone has this role, role]
    - [google_*_iam_policy, policy_data, 'is *"allUsers"*|*"allAuthenticatedUsers"*', plan.public-access, anyone has a role]
    - [google_storage_bucket_access_control google_storage_default_object_access_control google_storage_object_access_control, entity, *everyone, plan.public-access, anyone has access]
    - [google_storage_bucket_acl google_storage_object_acl, predefined_acl, is publicRead*|authenticatedRead, plan.public-access, anyone can read it]
    - [google_storage_bucket_acl google_storage_default_object_acl google_storage_object_acl, role_entity, is-surely *:allUsers|*:allAuthenticatedUsers, plan.public-access, anyone has access]
    - [google_bigquery_dataset, access.special_group, *everyone, plan.public-access, anyone has access]
    - [google_bigquery_dataset_access, special_group, *everyone, plan.public-access, anyone has access]

    - - google_project_iam_member google_folder_iam_member google_organization_iam_member
      - role
      - &admin-roles >-
        is-surely roles/owner|roles/editor|roles/admin|roles/writer|roles/iam.securityAdmin|
        roles/resourcemanager.*Admin|roles/iam.serviceAccountTokenCreator|roles/iam.serviceAccountKeyAdmin
      - plan.admin-grant
      - its holder can do almost anything there
      - member
    - [google_project_iam_binding google_folder_iam_binding google_organization_iam_binding, role, *admin-roles, plan.admin-grant, its holders can do almost anything there, members]
    - [google_project_iam_custom_role google_organization_iam_custom_role, permissions, is resourcemanager.*.setIamPolicy, plan.admin-grant, its holders can grant themselves any role]
    - [google_project_iam_policy google_folder_iam_policy google_organization_iam_policy, policy_data, 'is *"roles/owner"*|*"roles/editor"*', plan.admin-grant, the new policy grants a basic role]
    - [google_iam_workload_identity_pool_provider, attribute_condition, was *, plan.open-trust, every token of its issuer is accepted]

  plan-firewalls:
    - [google_compute_firewall, "", direction!=EGRESS disabled!=true, source_ranges, allow, protocol, ports]
    - - google_compute_firewall_policy_rule google_compute_network_firewall_policy_rule google_compute_region_network_firewall_policy_rule
      - ""
      - action=allow direction=INGRESS disabled!=true
      - match.src_ip_ranges
      - match.layer4_configs
      - ip_protocol
      - ports
    - [google_sql_database_instance, "", database_version!=MYSQL*|SQLSERVER*, settings.ip_configuration.authorized_networks.value, "", "", =5432]
    - [google_sql_database_instance, "", database_version=MYSQL*, settings.ip_configuration.authorized_networks.value, "", "", =3306]
    - [google_sql_database_instance, "", database_version=SQLSERVER*, settings.ip_configuration.authorized_networks.value, "", "", =1433]
    - [google_alloydb_instance, "", "", network_config.authorized_external_networks.cidr_range, "", "", =5432]
    - [google_container_cluster, "", "", master_authorized_networks_config.cidr_blocks.cidr_block, "", "", =6443]
