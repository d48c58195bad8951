tables:
  plan-stateful:
    database: >-
      azurerm_mssql_server azurerm_mssql_database azurerm_mssql_managed_instance azurerm_mssql_managed_database
      azurerm_postgresql_server azurerm_postgresql_database azurerm_postgresql_flexible_server
      azurerm_postgresql_flexible_server_database azurerm_mysql_flexible_server azurerm_mysql_flexible_database
      azurerm_cosmosdb_account azurerm_cosmosdb_*_database azurerm_cosmosdb_cassandra_keyspace
      azurerm_cosmosdb_cassandra_cluster azurerm_cosmosdb_postgresql_cluster azurerm_mongo_cluster
      azurerm_kusto_cluster azurerm_kusto_database azurerm_synapse_workspace azurerm_synapse_sql_pool
      azurerm_oracle_autonomous_database
    table: >-
      azurerm_storage_table azurerm_cosmosdb_table azurerm_cosmosdb_sql_container
      azurerm_cosmosdb_mongo_collection azurerm_cosmosdb_cassandra_table azurerm_cosmosdb_gremlin_graph
    cache: azurerm_redis_cache azurerm_redis_enterprise_cluster azurerm_redis_enterprise_database azurerm_managed_redis
    search index: azurerm_search_service
    storage account: azurerm_storage_account
    container: azurerm_storage_container azurerm_storage_data_lake_gen2_filesystem
    disk: azurerm_managed_disk azurerm_netapp_volume azurerm_elastic_san azurerm_elastic_san_volume
    file system: azurerm_storage_share azurerm_managed_lustre_file_system
    queue: >-
      azurerm_storage_queue azurerm_servicebus_namespace azurerm_servicebus_queue azurerm_servicebus_topic
      azurerm_servicebus_subscription
    stream: azurerm_eventhub azurerm_eventhub_namespace azurerm_iothub
    key: >-
      azurerm_key_vault azurerm_key_vault_key azurerm_key_vault_managed_hardware_security_module
      azurerm_key_vault_managed_hardware_security_module_key azurerm_disk_encryption_set
    secret: azurerm_key_vault_secret azurerm_key_vault_certificate
    zone: azurerm_dns_zone azurerm_private_dns_zone
    backup: >-
      azurerm_recovery_services_vault azurerm_data_protection_backup_vault azurerm_backup_protected_vm
      azurerm_backup_protected_file_share azurerm_data_protection_backup_instance_* azurerm_snapshot
      azurerm_netapp_snapshot azurerm_netapp_backup_vault
    cluster: azurerm_kubernetes_cluster azurerm_redhat_openshift_cluster azurerm_hdinsight_*_cluster azurerm_service_fabric_cluster
    workspace: azurerm_databricks_workspace azurerm_machine_learning_workspace azurerm_log_analytics_workspace
    repository: azurerm_container_registry
    directory of users: azurerm_aadb2c_directory azurerm_active_directory_domain_service
    resource group: azurerm_resource_group
    subscription: azurerm_subscription

  plan-routine:
    - azurerm_storage_blob azurerm_virtual_machine_extension azurerm_virtual_machine_run_command

  plan-state-stores:
    - [azurerm_storage_account, azurerm, storage_account_name, name]
    - [azurerm_storage_container, azurerm, container_name, name]
    - [azurerm_resource_group, azurerm, resource_group_name, name]

  plan-watched:
    - - azurerm_management_lock azurerm_storage_container_immutability_policy azurerm_data_protection_resource_guard azurerm_backup_policy_*
      - ""
      - deleted
      - plan.protection-removed
      - what it protects is no longer protected
    - [azurerm_management_lock, lock_level, was ReadOnly, plan.protection-removed, what it locks can be changed]
    - [azurerm_key_vault azurerm_key_vault_managed_hardware_security_module azurerm_app_configuration, purge_protection_enabled, was true, plan.protection-removed, it can be purged]
    - [azurerm_key_vault azurerm_app_configuration, soft_delete_retention_days, drops, plan.protection-removed, there is less time to undo a deletion]
    - [azurerm_recovery_services_vault, soft_delete_enabled, was true, plan.protection-removed, deleted backups are gone at once]
    - [azurerm_data_protection_backup_vault, soft_delete, was On|AlwaysOn, plan.protection-removed, deleted backups are gone at once]
    - [azurerm_recovery_services_vault azurerm_data_protection_backup_vault, immutability, was Locked|Unlocked, plan.protection-removed, backups can be deleted]
    - [azurerm_storage_account, blob_properties.versioning_enabled, was true, plan.protection-removed, overwritten blobs are lost]
    - [azurerm_storage_account, blob_properties.delete_retention_policy.days, drops, plan.protection-removed, deleted blobs are kept for less time]
    - [azurerm_storage_account, blob_properties.container_delete_retention_policy.days, drops, plan.protection-removed, deleted containers are kept for less time]
    - [azurerm_storage_account, blob_properties.restore_policy.days, drops, plan.protection-removed, older restore points are deleted]
    - [azurerm_storage_account, immutability_policy.state, was Locked|Unlocked, plan.protection-removed, blobs can be changed and deleted]
    - [azurerm_storage_container_immutability_policy, immutability_period_in_days, drops, plan.protection-removed, blobs can be deleted sooner]
    - [azurerm_postgresql_server azurerm_postgresql_flexible_server azurerm_mysql_flexible_server, backup_retention_days, drops, plan.protection-removed, older backups are deleted]
    - [azurerm_postgresql_server azurerm_postgresql_flexible_server azurerm_mysql_flexible_server, geo_redundant_backup_enabled, was true, plan.protection-removed, backups stay in one region]
    - [azurerm_mssql_database, short_term_retention_policy.retention_days, drops, plan.protection-removed, older backups are deleted]
    - [azurerm_mssql_managed_database, short_term_retention_days, drops, plan.protection-removed, older backups are deleted]
    - [azurerm_cosmosdb_account, backup.retention_in_hours, drops, plan.protection-removed, older backups are deleted]
    - [azurerm_backup_policy_vm azurerm_backup_policy_file_share, retention_daily.count, drops, plan.protection-removed, older backups are deleted]
    - [azurerm_log_analytics_workspace azurerm_application_insights, retention_in_days, drops, plan.protection-removed, older logs are deleted]

    - [azurerm_storage_container, container_access_type, is blob|container, plan.public-access, anyone can read it]
    - [azurerm_storage_account, allow_nested_items_to_be_public, was false, plan.public-access, its containers can be made public]
    - [azurerm_container_registry, anonymous_pull_enabled, is true, plan.public-access, anyone can pull from it]
    - - >-
        azurerm_mssql_server azurerm_postgresql_server azurerm_postgresql_flexible_server azurerm_cosmosdb_account
        azurerm_redis_cache azurerm_storage_account azurerm_key_vault azurerm_kusto_cluster azurerm_synapse_workspace
      - public_network_access_enabled
      - was false
      - plan.public-access
      - it gets a public endpoint
    - [azurerm_mssql_managed_instance, public_data_endpoint_enabled, is true, plan.public-access, it gets a public endpoint]
    - [azurerm_storage_account, network_rules.default_action, was Deny, plan.public-access, every network can reach it]
    - [azurerm_storage_account_network_rules, default_action, was Deny, plan.public-access, every network can reach it]
    - [azurerm_key_vault, network_acls.default_action, was Deny, plan.public-access, every network can reach it]

    - - azurerm_role_assignment
      - role_definition_name
      - is-surely Owner|Contributor|User Access Administrator|Role Based Access Control Administrator
      - plan.admin-grant
      - its holder can do almost anything in that scope
      - principal_id scope
    # The same four roles, by their ids.
    - - azurerm_role_assignment azurerm_pim_active_role_assignment azurerm_pim_eligible_role_assignment
      - role_definition_id
      - >-
        is-surely */8e3af657-a8ff-443c-a75c-2fe8c4bcb635|*/b24988ac-6180-42a0-ab88-20f7382dd24c|
        */18d7d88d-d35e-4fb5-a5c3-7773c20a72d9|*/f58310d9-a9f6-439a-9e8d-f62e7b41a168
      - plan.admin-grant
      - its holder can do almost anything in that scope
      - principal_id scope
    - [azurerm_role_definition, permissions.actions, "is [*]|[*]/write|Microsoft.Authorization/[*]|Microsoft.Authorization/roleAssignments/write", plan.iam-wildcard, its holders can do almost anything]

    - [azurerm_virtual_machine_run_command azurerm_resource_deployment_script_*, "", runs, plan.runs-code, a script is executed]

  plan-firewalls:
    - - azurerm_network_security_group
      - security_rule
      - &inbound access=Allow direction=Inbound
      - &sources source_address_prefix source_address_prefixes
      - ""
      - protocol
      - &ports destination_port_range destination_port_ranges
    - [azurerm_network_security_rule, "", *inbound, *sources, "", protocol, *ports]
    - [azurerm_mssql_firewall_rule azurerm_synapse_firewall_rule, "", "", start_ip_address..end_ip_address, "", "", =1433]
    - - azurerm_postgresql_firewall_rule azurerm_postgresql_flexible_server_firewall_rule azurerm_cosmosdb_postgresql_firewall_rule
      - ""
      - ""
      - start_ip_address..end_ip_address
      - ""
      - ""
      - =5432
    - [azurerm_mysql_flexible_server_firewall_rule, "", "", start_ip_address..end_ip_address, "", "", =3306]
    - [azurerm_mongo_cluster_firewall_rule, "", "", start_ip_address..end_ip_address, "", "", =27017]
    - [azurerm_redis_firewall_rule, "", "", start_ip..end_ip, "", "", =6380]
    - [azurerm_kubernetes_cluster, "", "", api_server_access_profile.authorized_ip_ranges, "", "", =6443]
