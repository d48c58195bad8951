// One module's configuration, with override files applied, and the scope of its expressions.
#pragma once

#include "terraform/hcl/hcl.h"
#include "terraform/run.h"

typedef struct Module Module;
struct Module {
    HclScope scope; // first, so that a scope is its module
    const TerraformRun *run;
    HclBlock body;       // the blocks of all its files
    const char *problem; // why some of it could not be read, or NULL

    HclLocals locals;
    const Map *declared; // variable blocks, by name
    const Data *given;   // a root module's variables, once they are needed
    Module *parent;      // a child's variables are the attributes of `call`, in this scope
    const HclBlock *call;
    const char *key; // within a saved plan, "network.subnets"; NULL for a module on disk
};

// From parsed files, as a saved plan holds them.
Module *module_of(const TerraformRun *run, HclBlocks files);
// The run's own: its directory or, under Terragrunt, also its source and generated files.
Module *module_root(const TerraformRun *run);
// The one that the run's binary plan holds, or NULL.
Module *module_of_plan(const TerraformRun *run);
// The module that a `module` block calls, or NULL unless it is in the plan or a local path.
Module *module_child(Module *parent, const HclBlock *call);

// Later settings win. A file that cannot be read leaves unknown whatever is not set after it.
const Data *settings_data(Host *host, Settings settings);
// Looks in such a result.
const Data *settings_get(const Data *settings, const char *name);

// A file through the overlay, parsed once. NULL where it is missing; unreadable is an `error`.
const HclBlock *hcl_read(Host *host, const char *path);
