// A Terragrunt unit: its terragrunt.hcl, together with what that includes.
#pragma once

#include "terraform/backend.h"

// A program that Terragrunt itself starts.
typedef struct {
    Strings argv;
    const char *directory;
    const char *origin; // "terragrunt.hcl:4"
} UnitCommand;

typedef struct Unit {
    const char *directory;
    const char *problem;       // why some of it could not be read, or NULL
    const char *source;        // the module's folder, where it is on this machine
    const char *source_folder; // the part of `source` after `//`, or ""
    const char *engine;        // `terraform_binary`, or NULL
    const char *iam_role;
    const Data *inputs;
    Backend backend;
    HclBlocks generated;
    Strings dependencies; // physical directories

    // These hold for the one command that the unit was read for.
    Strings arguments;
    Env env;
    VEC(UnitCommand) commands; // hooks and `run_cmd`
} Unit;

// `file` is the unit's configuration, or NULL for the usual one. `command` is Terraform's.
Unit *unit_read(Host *host, Env env, const char *directory, const char *file, const char *command);
// The units at and below a directory.
Strings unit_find_all(Host *host, const char *directory);
// The folders of its cache in which a unit has run, the latest first. `cache` is NULL for the usual
// one.
Strings unit_work_directories(Host *host, const char *directory, const char *source_folder,
                              const char *cache);
