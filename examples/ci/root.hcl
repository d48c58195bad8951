# Include this in each unit. `terragrunt apply` then applies only a plan that passes the check.
terraform {
  extra_arguments "save_plan" {
    commands  = ["plan"]
    arguments = ["-out=${get_terragrunt_dir()}/checked.tfplan"]
  }

  before_hook "holdshort" {
    commands = ["apply"]
    execute  = ["holdshort", "plan-check", "--fail-on", "block", "${get_terragrunt_dir()}/checked.tfplan"]
  }

  extra_arguments "apply_saved_plan" {
    commands  = ["apply"]
    arguments = ["${get_terragrunt_dir()}/checked.tfplan"]
  }
}
