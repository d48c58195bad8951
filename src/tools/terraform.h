// What the handlers of Terraform and Terragrunt share.
#pragma once

#include "model/rule.h"
#include "terraform/unit.h"

// The option of this name, with one dash or two; or NULL.
const Option *terraform_option(const Program *program, const char *name);
static inline bool terraform_takes_value(const Option *option) {
    return option->role.kind == ROLE_VALUE;
}
// "name", of `-name`, `--name` or `--name=value`.
const char *terraform_flag_name(const char *word);
// As Go reads a boolean. Anything unknown is not.
bool terraform_is_true(const char *value);

// A run in `directory` with the call's variables. `unit` may be NULL.
TerraformRun *terraform_run_of(const Invocation *call, const char *directory, const Unit *unit);
// The effect of a rule on what the run manages.
Effect terraform_effect(const Invocation *call, const Match *match, const TerraformRun *run);
// Judges these arguments, which follow any -chdir, and applies what they select. `plan_folders` are
// where else a relative plan may be.
void terraform_judge(const Invocation *call, TerraformRun *run, Strings arguments,
                     Strings plan_folders);
