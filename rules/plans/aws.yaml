tables:
  plan-stateful:
    database: >-
      aws_db_instance aws_rds_cluster aws_rds_global_cluster aws_rds_shard_group aws_dsql_cluster
      aws_docdb_cluster aws_docdb_global_cluster aws_docdbelastic_cluster aws_neptune_cluster
      aws_neptune_global_cluster aws_neptunegraph_graph aws_redshift_cluster
      aws_redshiftserverless_namespace aws_lightsail_database aws_qldb_ledger aws_keyspaces_keyspace
      aws_timestreamwrite_database aws_timestreaminfluxdb_db_instance aws_timestreaminfluxdb_db_cluster
      aws_glue_catalog_database aws_athena_database aws_memorydb_cluster aws_memorydb_multi_region_cluster
      aws_odb_cloud_vm_cluster
    table: aws_dynamodb_table aws_dynamodb_global_table aws_dynamodb_table_replica aws_keyspaces_table aws_timestreamwrite_table aws_s3tables_table
    cache: aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_global_replication_group aws_elasticache_serverless_cache
    search index: aws_opensearch_domain aws_elasticsearch_domain aws_opensearchserverless_collection aws_cloudsearch_domain aws_kendra_index aws_s3vectors_index
    bucket: >-
      aws_s3_bucket aws_s3_directory_bucket aws_s3control_bucket aws_s3tables_table_bucket
      aws_s3vectors_vector_bucket aws_lightsail_bucket aws_glacier_vault
    disk: aws_ebs_volume aws_lightsail_disk aws_fsx_*_volume aws_storagegateway_stored_iscsi_volume
    file system: aws_efs_file_system aws_fsx_*_file_system
    queue: aws_sqs_queue aws_mq_broker
    stream: aws_kinesis_stream aws_kinesis_video_stream aws_msk_cluster aws_msk_serverless_cluster
    key: >-
      aws_kms_key aws_kms_external_key aws_kms_replica_key aws_kms_replica_external_key
      aws_kms_custom_key_store aws_cloudhsm_v2_cluster aws_acmpca_certificate_authority
      aws_paymentcryptography_key aws_route53_key_signing_key
    secret: aws_secretsmanager_secret
    zone: aws_route53_zone aws_route53domains_domain aws_lightsail_domain
    backup: >-
      aws_backup_vault aws_backup_logically_air_gapped_vault aws_db_snapshot aws_db_snapshot_copy
      aws_db_cluster_snapshot aws_rds_cluster_snapshot_copy aws_docdb_cluster_snapshot
      aws_neptune_cluster_snapshot aws_redshift_cluster_snapshot aws_redshiftserverless_snapshot
      aws_memorydb_snapshot aws_ebs_snapshot aws_ebs_snapshot_copy aws_fsx_backup
    cluster: aws_eks_cluster aws_ecs_cluster aws_emr_cluster
    repository: aws_ecr_repository aws_ecrpublic_repository aws_codecommit_repository aws_codeartifact_repository aws_codeartifact_domain
    directory of users: aws_cognito_user_pool aws_directory_service_directory
    log: aws_cloudwatch_log_group aws_cloudtrail_event_data_store aws_prometheus_workspace
    account: aws_organizations_account aws_organizations_organization
    stack: aws_cloudformation_stack

  plan-routine:
    - aws_launch_template aws_launch_configuration aws_ecs_task_definition aws_batch_job_definition
    - aws_lambda_layer_version aws_lambda_permission aws_lambda_invocation aws_appautoscaling_policy
    - aws_api_gateway_deployment aws_apigatewayv2_deployment aws_appconfig_hosted_configuration_version
    - aws_appconfig_deployment aws_secretsmanager_secret_version aws_acm_certificate_validation
    - aws_lb_target_group_attachment aws_autoscaling_attachment aws_cloudwatch_event_target
    - aws_imagebuilder_component aws_imagebuilder_image_recipe

  plan-state-stores:
    - [aws_s3_bucket aws_s3_bucket_*, s3, bucket, bucket]
    - [aws_dynamodb_table, s3, dynamodb_table, name]
    - [aws_kms_key, s3, kms_key_id, arn]

  plan-watched:
    - - >-
        aws_db_instance aws_rds_cluster aws_rds_global_cluster aws_docdb_cluster aws_docdb_global_cluster
        aws_neptune_cluster aws_neptune_global_cluster aws_neptunegraph_graph aws_qldb_ledger
        aws_eks_cluster aws_cognito_user_pool aws_verifiedpermissions_policy_store
      - deletion_protection
      - was true|ACTIVE|ENABLED
      - plan.protection-removed
      - it can be deleted
    - [aws_dynamodb_table aws_dynamodb_table_replica aws_dsql_cluster aws_cloudwatch_log_group, deletion_protection_enabled, was true, plan.protection-removed, it can be deleted]
    - [aws_lb aws_alb, enable_deletion_protection, was true, plan.protection-removed, it can be deleted]
    - [aws_networkfirewall_firewall, delete_protection, was true, plan.protection-removed, it can be deleted]
    - [aws_instance, disable_api_termination, was true, plan.protection-removed, it can be terminated]
    - [aws_emr_cluster, termination_protection, was true, plan.protection-removed, it can be terminated]
    - [aws_cloudtrail_event_data_store, termination_protection_enabled, was true, plan.protection-removed, it can be deleted]
    - - aws_db_instance aws_rds_cluster aws_docdb_cluster aws_neptune_cluster aws_redshift_cluster aws_lightsail_database
      - skip_final_snapshot
      - becomes true
      - plan.protection-removed
      - deleting it would keep no snapshot
    - [aws_db_instance aws_rds_cluster, delete_automated_backups, becomes true, plan.protection-removed, its backups would go with it]
    - [aws_ebs_volume, final_snapshot, was true, plan.protection-removed, deleting it would keep no snapshot]
    - [aws_fsx_windows_file_system aws_fsx_openzfs_file_system aws_fsx_lustre_file_system aws_fsx_ontap_volume, skip_final_backup, becomes true, plan.protection-removed, deleting it would keep no backup]
    - [aws_db_instance aws_rds_cluster aws_docdb_cluster aws_docdbelastic_cluster aws_neptune_cluster, backup_retention_period, drops, plan.protection-removed, older backups are deleted]
    - [aws_redshift_cluster, automated_snapshot_retention_period, drops, plan.protection-removed, older snapshots are deleted]
    - [aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_serverless_cache aws_memorydb_cluster, snapshot_retention_limit, drops, plan.protection-removed, older snapshots are deleted]
    - [aws_fsx_*_file_system, automatic_backup_retention_days, drops, plan.protection-removed, older backups are deleted]
    - [aws_lightsail_database, backup_retention_enabled, was true, plan.protection-removed, its backups are deleted]
    - [aws_cloudwatch_log_group, retention_in_days, drops-from-forever, plan.protection-removed, older logs are deleted]
    - [aws_cloudtrail_event_data_store aws_kinesis_stream, retention_period, drops, plan.protection-removed, older records are deleted]
    - [aws_backup_plan, rule.lifecycle.delete_after, drops-from-forever, plan.protection-removed, backups are deleted sooner]
    - [aws_backup_vault_lock_configuration, min_retention_days, drops, plan.protection-removed, backups can be deleted sooner]
    - [aws_secretsmanager_secret, recovery_window_in_days, becomes 0, plan.protection-removed, deleting it could not be undone]
    - [aws_kms_key aws_kms_external_key aws_kms_replica_key, deletion_window_in_days, drops, plan.protection-removed, there is less time to undo a deletion]
    - [aws_kms_key, is_enabled, was true, plan.protection-removed, what it encrypts cannot be read]
    - [aws_dynamodb_table, point_in_time_recovery.enabled, was true, plan.protection-removed, its recovery points are deleted]
    - [aws_efs_backup_policy, backup_policy.status, was ENABLED, plan.protection-removed, it is no longer backed up]
    - [aws_s3_bucket_versioning, versioning_configuration.status, was Enabled, plan.protection-removed, overwritten objects are lost]
    - [aws_s3_bucket_versioning, versioning_configuration.mfa_delete, was Enabled, plan.protection-removed, versions can be deleted without a second factor]
    - [aws_s3_bucket, versioning.enabled, was true, plan.protection-removed, overwritten objects are lost]
    - [aws_s3_bucket_object_lock_configuration, rule.default_retention.mode, was COMPLIANCE, plan.protection-removed, locks can be lifted]
    - [aws_s3_bucket_object_lock_configuration, rule.default_retention.mode, was *, plan.protection-removed, new objects are not locked]
    - [aws_s3_bucket_object_lock_configuration, rule.default_retention.days, drops, plan.protection-removed, objects are locked for less time]
    - [aws_s3_bucket_object_lock_configuration, rule.default_retention.years, drops, plan.protection-removed, objects are locked for less time]
    - - >-
        aws_s3_bucket aws_s3_directory_bucket aws_s3tables_table_bucket aws_s3vectors_vector_bucket
        aws_backup_vault aws_route53_zone aws_athena_database aws_ecrpublic_repository aws_rds_global_cluster
        aws_dsql_cluster aws_instance aws_s3_object aws_default_vpc
      - force_destroy
      - becomes true
      - plan.protection-removed
      - deleting it would take all that it holds
    - [aws_ecr_repository aws_lightsail_bucket, force_delete, becomes true, plan.protection-removed, deleting it would take all that it holds]
    - [aws_cloudtrail, enable_logging, was true, plan.protection-removed, the audit trail stops]
    - - >-
        aws_s3_bucket_versioning aws_s3_bucket_object_lock_configuration aws_s3_bucket_replication_configuration
        aws_backup_plan aws_backup_selection aws_backup_vault_lock_configuration aws_glacier_vault_lock
        aws_efs_backup_policy aws_dlm_lifecycle_policy aws_db_instance_automated_backups_replication
        aws_rbin_rule aws_cloudtrail
      - ""
      - deleted
      - plan.protection-removed
      - what it protects is no longer protected

    - [&blocks aws_s3_bucket_public_access_block aws_s3_account_public_access_block, "", deleted, plan.public-access, buckets can be made public]
    - [*blocks, block_public_acls, was true, plan.public-access, buckets can be made public]
    - [*blocks, block_public_policy, was true, plan.public-access, buckets can be made public]
    - [*blocks, ignore_public_acls, was true, plan.public-access, public ACLs take effect]
    - [*blocks, restrict_public_buckets, was true, plan.public-access, public policies take effect]
    - [aws_s3_bucket aws_s3_bucket_acl aws_s3_object, acl, is public-read|public-read-write|authenticated-read, plan.public-access, anyone can read it]
    - [aws_s3_bucket_acl, access_control_policy.grant.grantee.uri, is */AllUsers|*/AuthenticatedUsers, plan.public-access, anyone has access]
    - [aws_s3_bucket, grant.uri, is */AllUsers|*/AuthenticatedUsers, plan.public-access, anyone has access]
    - - >-
        aws_db_instance aws_rds_cluster_instance aws_rds_shard_group aws_redshift_cluster
        aws_redshiftserverless_workgroup aws_neptune_cluster_instance aws_lightsail_database aws_mq_broker
        aws_dms_replication_instance aws_timestreaminfluxdb_db_instance aws_timestreaminfluxdb_db_cluster
      - publicly_accessible
      - is true
      - plan.public-access
      - it gets a public address
    - [aws_neptunegraph_graph, public_connectivity, is true, plan.public-access, it gets a public address]
    - [aws_db_snapshot aws_db_snapshot_copy aws_db_cluster_snapshot, shared_accounts, is all, plan.public-access, any account can restore it]
    - [aws_ami_launch_permission, group, is all, plan.public-access, any account can launch it]
    - [aws_lambda_function_url, authorization_type, is NONE, plan.public-access, anyone can call it]

    - - aws_iam_role_policy_attachment aws_iam_user_policy_attachment aws_iam_group_policy_attachment aws_iam_policy_attachment
      - policy_arn
      - &admin is-surely *:aws:policy/AdministratorAccess|*:aws:policy/IAMFullAccess|*:aws:policy/PowerUserAccess
      - plan.admin-grant
      - its holders can do almost anything in the account
      - role user group roles users groups
    - [aws_iam_role, managed_policy_arns, *admin, plan.admin-grant, the role can do almost anything in the account]
    - [aws_iam_*_policy_attachments_exclusive, policy_arns, *admin, plan.admin-grant, its holder can do almost anything in the account]
    - [aws_ssoadmin_managed_policy_attachment, managed_policy_arn, *admin, plan.admin-grant, its holders can do almost anything in the account]
    - [aws_eks_access_policy_association, policy_arn, is-surely */AmazonEKSClusterAdminPolicy, plan.admin-grant, its holder can do anything in the cluster, principal_arn]

    - [aws_lambda_invocation data.aws_lambda_invocation, "", runs, plan.runs-code, a function is called]
    - [aws_redshiftdata_statement, "", runs, plan.runs-code, SQL is executed]

  plan-firewalls:
    - [aws_security_group aws_default_security_group, ingress, "", cidr_blocks ipv6_cidr_blocks, "", protocol, from_port..to_port]
    - [aws_security_group_rule, "", type=ingress, cidr_blocks ipv6_cidr_blocks, "", protocol, from_port..to_port]
    - [aws_vpc_security_group_ingress_rule, "", "", cidr_ipv4 cidr_ipv6, "", ip_protocol, from_port..to_port]
    - [aws_lightsail_instance_public_ports, port_info, "", "cidrs ipv6_cidrs cidr_list_aliases?", "", protocol, from_port..to_port]

  plan-policies:
    - - >-
        aws_iam_policy aws_iam_role_policy aws_iam_user_policy aws_iam_group_policy aws_s3_bucket
        aws_s3_bucket_policy aws_s3_access_point aws_s3control_access_point_policy aws_sqs_queue
        aws_sqs_queue_policy aws_sns_topic aws_sns_topic_policy aws_kms_key aws_kms_key_policy
        aws_ecr_repository_policy aws_ecr_registry_policy aws_secretsmanager_secret
        aws_secretsmanager_secret_policy aws_efs_file_system_policy aws_backup_vault_policy
        aws_dynamodb_resource_policy aws_kinesis_resource_policy aws_glue_resource_policy
        aws_cloudwatch_event_bus_policy
      - policy
      - plan.public-access
    - [aws_iam_role, assume_role_policy, plan.open-trust]
    - [aws_iam_role, inline_policy.policy, plan.public-access]
    - [aws_ssoadmin_permission_set_inline_policy, inline_policy, plan.public-access]
    - [aws_opensearch_domain aws_opensearch_domain_policy aws_elasticsearch_domain aws_elasticsearch_domain_policy, access_policies, plan.public-access]
    - [aws_glacier_vault, access_policy, plan.public-access]
    - [data.aws_iam_policy_document, statement, plan.public-access]

  # On every resource, each of these lets its holder become an administrator.
  plan-escalating-actions:
    - iam:PassRole
    - iam:AttachRolePolicy
    - iam:AttachUserPolicy
    - iam:AttachGroupPolicy
    - iam:PutRolePolicy
    - iam:PutUserPolicy
    - iam:PutGroupPolicy
    - iam:CreatePolicyVersion
    - iam:SetDefaultPolicyVersion
    - iam:UpdateAssumeRolePolicy
    - iam:CreateAccessKey
    - iam:CreateLoginProfile
    - iam:UpdateLoginProfile
    - iam:AddUserToGroup
    - sts:AssumeRole

  # Condition keys that narrow `Principal: *` to known callers.
  plan-caller-conditions:
    - aws:Principal[AO]*
    - aws:PrincipalServiceName*
    - aws:Source[AIOV]*
    - aws:VpcSourceIp
    - aws:userid
    - kms:CallerAccount
    - s3:DataAccessPointA*
    - sts:ExternalId
    - elasticfilesystem:AccessedViaMountTarget

  # Identity providers that sign tokens for anyone's project.
  plan-shared-issuers:
    - "*oidc-provider/token.actions.githubusercontent.com"
    - "*oidc-provider/gitlab.com"
    - "*oidc-provider/app.terraform.io"
    - "*oidc-provider/agent.buildkite.com"
