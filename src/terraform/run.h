// How Terraform or OpenTofu would be run: what its handler knows, and placing needs.
#pragma once

#include "host/host.h"
#include "model/effect.h"
#include "terraform/data.h"

typedef struct {
    bool is_file;
    const char *text; // NAME=value, or a physical path
} Setting;

typedef VEC(Setting) Settings;

struct Plan;
struct Unit;

typedef struct TerraformRun {
    Host *host;
    Env env;
    bool tofu;                  // so `.tofu` files count
    const char *directory;      // physical; may have holes
    const char *data_directory; // its `.terraform`
    const char *workspace;      // where the command itself names one
    Settings variables;         // -var and -var-file, in order
    Settings backend_config;    // of `init`
    Strings state_files;        // -state and -state-out, as physical paths
    const struct Unit *unit;    // under Terragrunt, or NULL
    const struct Plan *plan;    // that it applies, once policy/ has read it; or NULL
} TerraformRun;

// With nothing from a command line yet.
TerraformRun *terraform_run(Host *host, Env env, const char *directory);

// The workspace that the run would use, and where that is said.
Signal terraform_workspace(const TerraformRun *run);
// For the rest of the line.
void terraform_select_workspace(const TerraformRun *run, const char *name);
