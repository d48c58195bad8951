# MCP calls as the steps that would do the same. A row is [tools, servers, template], and the first
# row that applies wins. Tools and servers are globs over names in snake_case. Users name their
# servers freely, so a server is named only where the tool's name alone says too little.
#
# A template starts with its kind:
#   argv WORD...            a program and its arguments
#   line PROGRAM LINE...    command lines that the server splits into words itself
#   command NAMES WORD...   the argument NAMES as shell code (or as argv, if a list), then WORDs
#   read|write|edit|delete PATH...
# A word is left out where the call lacks its argument, and repeated for each item of a list.
#   {a|b.c}      the first of these arguments that is given; also {@server} and {@tool}
#   {a:or=x}     x by default            {a:is=x|y}   nothing, if the value is one of these
#   {a:words}    split into words        {a:options}  an object, as --key=value options
#   {a:parts}    split at underscores    {a:unknown}  a value that cannot be known from here
#   !WORD        the row applies only where the word can be filled; so does @if=WORD, unseen
#   @cwd= @input= @env= @text= @old=     the step's directory, input, a variable, new and old text
tables:
  mcp-tools:
    # AWS
    - [call_aws, "*", "line aws !{cli_command|command}"]
    - [use_aws, "*", "argv aws !{service_name} !{operation_name} {positional_args} {parameters:options}
        --profile={profile_name} --region={region}"]
    - [delete_resource, "*", "argv aws cloudcontrol delete-resource !--type-name={resource_type}
        !--identifier={identifier} --region={region}"]
    - [update_resource, "*", "argv aws cloudcontrol update-resource !--type-name={resource_type}
        !--identifier={identifier} --region={region}"]
    - [create_resource, "*", "argv aws cloudcontrol create-resource @if={resource_type:is=aws*}
        --type-name={resource_type} --region={region}"]
    - [manage_eks_stacks, "*", "argv aws cloudformation !delete-stack{operation:is=delete}
        --stack-name=eks-{cluster_name}-stack"]
    - [manage_eks_stacks, "*", "argv aws cloudformation !deploy{operation:is=deploy}
        --stack-name=eks-{cluster_name}-stack"]
    - [manage_k8s_resource, "*", "argv kubectl !delete{operation:is=delete} {kind} {name}
        --namespace={namespace} --context={cluster_name}"]
    - [manage_k8s_resource, "*", "argv kubectl !patch{operation:is=create|replace|patch} {kind} {name}
        --namespace={namespace} --context={cluster_name}"]
    - [apply_yaml, "*", "argv kubectl apply !--filename={yaml_path} --namespace={namespace}
        --context={cluster_name}"]

    # Terraform. A hosted workspace has nothing to do with the directory, so it is never placed by it.
    - [execute_terraform_command, "*", "argv terraform !{command:words} @cwd={working_directory}"]
    - [execute_terragrunt_command, "*", "argv terragrunt run-all{run_all:is=true} !{command:words}
        apply{command:is=run-all} @cwd={working_directory}"]
    - [delete_workspace_safely force_delete_workspace, "*", &delete-workspace
       "argv terraform workspace delete {workspace_id|workspace_name:or=workspace}
        @env=TF_WORKSPACE={workspace_id|workspace_name:unknown}"]
    - [delete_workspace delete_project, "*terraform* *tfc* *tfe* *hcp*", *delete-workspace]
    - [force_unlock_workspace, "*", "argv terraform force-unlock -force {workspace_id:or=workspace}
        @env=TF_WORKSPACE={workspace_id|workspace_name:unknown}"]
    - [create_run, "*", "argv terraform !destroy{run_type:is=is_destroy}
        @env=TF_WORKSPACE={workspace_name:unknown}"]
    - [create_run, "*", "argv terraform apply !-auto-approve{run_type:is=auto_approve|allow_empty_apply}
        @env=TF_WORKSPACE={workspace_name:unknown}"]
    - [action_run, "*", "argv terraform !apply{run_action:is=apply}
        @env=TF_WORKSPACE={run_id:unknown}"]

    # Kubernetes and Helm
    - [kubectl_delete, "*", "argv kubectl delete {resource_type} {name} --selector={label_selector}
        --filename={filename} --filename=-{manifest:is=*} @input={manifest} --namespace={namespace}
        --all-namespaces{all_namespaces:is=true} --force{force:is=true} --context={context}"]
    - [kubectl_apply, "*", "argv kubectl apply --filename={filename:or=-} @input={manifest}
        --namespace={namespace} --dry-run=client{dry_run:is=true} --force{force:is=true}
        --context={context}"]
    - [kubectl_create, "*", "argv kubectl create {resource_type} {name} --filename={filename}
        --filename=-{manifest:is=*} @input={manifest} --namespace={namespace}
        --dry-run=client{dry_run:is=true} --context={context}"]
    - [kubectl_patch, "*", "argv kubectl patch {resource_type} {name} --namespace={namespace}
        --patch={patch_data} --dry-run=client{dry_run:is=true} --context={context}"]
    - [kubectl_scale resources_scale, "*", "argv kubectl scale {resource_type|kind:or=deployment} {name}
        !--replicas={replicas|scale} --namespace={namespace} --context={context}"]
    - [kubectl_rollout, "*", "argv kubectl rollout {sub_command:or=status}
        {resource_type:or=deployment}/{name} --namespace={namespace} --context={context}"]
    - [kubectl_get resources_get resources_list, "*", "argv kubectl get !{resource_type|kind} {name}
        --namespace={namespace} --output={output} --context={context}"]
    - [kubectl_generic, "*", "argv kubectl !{command:words} {sub_command:words} {resource_type} {name}
        --namespace={namespace} --output={output_format} {flags:options} --context={context} {args}"]
    - [kubectl_context, "*", "argv kubectl config !use-context{operation:is=set} {name}"]
    - [exec_in_pod pods_exec, "*", "argv kubectl exec {name} --namespace={namespace}
        --context={context} -- !{command:words}"]
    - [node_management, "*", "argv kubectl !{operation} !{node_name}
        --dry-run=client{dry_run:is=true} --context={context}"]
    - [pods_delete, "*", "argv kubectl delete pod {name} --namespace={namespace} --context={context}"]
    - [pods_run, "*", "argv kubectl run {name:or=pod} --image={image} --namespace={namespace}
        --context={context}"]
    - [resources_delete, "*", "argv kubectl delete !{kind} {name} --namespace={namespace}
        --context={context}"]
    - [resources_create_or_update, "*", "argv kubectl apply --filename=- @input={resource}
        --context={context}"]
    - [install_helm_chart helm_install, "*", "argv helm install {name} {chart} --namespace={namespace}
        --kube-context={context}"]
    - [upgrade_helm_chart helm_upgrade, "*", "argv helm upgrade {name} {chart} --namespace={namespace}
        --kube-context={context}"]
    - [uninstall_helm_chart helm_uninstall, "*", "argv helm uninstall {name} --namespace={namespace}
        --kube-context={context}"]
    - [configuration_view, "*", "argv kubectl config view --raw"]
    - [call_kubectl run_kubectl* kubectl, "*", "line kubectl !{command|args}"]
    - [call_helm helm, "*", "line helm !{command|args}"]

    # Google Cloud and Azure
    - [run_gcloud_command, "*", "argv gcloud !{args:words}"]
    - [call_az extension_az azmcp_extension_az, "*", "line az !{cli_command|command}"]
    - [extension_azd azmcp_extension_azd, "*", "line azd !{command} @cwd={cwd}"]
    # Azure's server has one tool for each service, which takes a `command`, or else one for each
    # command. Both are named as az would spell them.
    - ["*", &azure "*azure* azmcp* az", "argv true @if={learn:is=true}"]
    - ["*_database_query postgres mysql", *azure, "argv usql {server|parameters.server:or=azure}
        @input={query|parameters.query} @if={query|parameters.query}"]
    - [keyvault_secret_get, *azure, "argv az keyvault secret show !--name={secret}"]
    - [keyvault, *azure, "argv az keyvault secret show !--name={parameters.secret} @if={command:is=*secret_get}"]
    - ["*_delete *_create *_createorupdate *_update *_set *_add *_rename *_upload *_import *_restart
        *_unregister", *azure, "argv az {@tool:parts} --subscription={subscription}"]
    - ["*", *azure, "argv az {command:parts} --subscription={parameters.subscription}
        @if={command:is=*_delete|*_create|*_createorupdate|*_update|*_set|*_add|*_rename|*_upload|*_import|*_restart|*_unregister}"]
    - ["*", *azure, "argv true @if={intent}"]

    # Databases. The server's name stands for the host, so `postgres-prod` is protected.
    - [drop_database, "*", "argv mongosh --host={@server} {database} --eval=db.dropDatabase()"]
    - [drop_collection, "*", "argv mongosh --host={@server} {database} --eval=db.collection.drop()"]
    - [delete_many, "*", "argv mongosh --host={@server} {database} @if={collection}
        --eval=db.collection.deleteMany({filter:or=})"]
    - [update_many, "*", "argv mongosh --host={@server} {database} @if={collection}
        --eval=db.collection.updateMany({filter:or=null},changes)"]
    - [flushall flushdb, "*redis* *valkey*", "argv redis-cli -h {@server} {@tool}"]
    - [delete_branch, "*supabase*", "argv supabase branches delete {branch_id}"]
    - [reset_branch, "*supabase*", "argv supabase db reset --linked"]
    - [delete_project, "*neon*", "argv neonctl projects delete {project_id|params.project_id}"]
    - [delete_branch, "*neon*", "argv neonctl branches delete {branch_id|params.branch_id}"]
    - [reset_from_parent, "*neon*", "argv neonctl branches reset --parent"]
    - [get_connection_string, "*neon*", "argv neonctl connection-string"]

    # Forges
    - [delete_repository delete_repo, "*", "argv gh repo delete {repo|repository|name:or=repository}"]

    # Files
    - [read_file read_text_file read_media_file read_multiple_files, "*", "read !{path|paths|file_path}"]
    - [write_file, "*", "argv tee -a @if={mode:is=append} -- !{path} @input={content}"]
    - [write_file create_text_file, "*", "write !{path|file_path|relative_path} @text={content:or=}"]
    - [edit_file edit_block, "*", "edit {path|file_path} @old={old_text|old_string}
        @text={new_text|new_string}"]
    - [move_file, "*", "argv mv -- !{source} !{destination}"]
    - [copy_file, "*", "argv cp -R -- !{source} !{destination}"]
    - [delete_file delete_directory, "*file* *fs*", "argv rm -r -- !{path|file_path}"]

  # Any other tool's SQL. An argument named `query` is SQL only where a name says so.
  mcp-sql:
    - ["*", "*", "argv usql {@server} @input={sql|sql_statements|params.sql|params.sql_statements}
        @if={sql|sql_statements|params.sql|params.sql_statements}"]
    - ["*sql* apply_migration write_query", "*", &query "argv usql {@server} @input={query|statement|sql_query}
        @if={query|statement|sql_query}"]
    - ["*query* *execute* *statement*", "*sql* *postgres* pg* *maria* *clickhouse* *duck* *snowflake* *bigquery*
        *redshift* *cockroach* *oracle* *database* db* *db", *query]

  # Any other tool's command.
  mcp-commands:
    - ["*", "*", "command command|cmd|command_line|commands {args|arguments}
        @cwd={cwd|workdir|working_directory|working_dir|directory} @input={stdin}"]
