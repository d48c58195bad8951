// package.json files, their workspaces and their scripts.
#pragma once

#include "base/json.h"
#include "runners/launch.h"

typedef struct {
    const char *directory;
    const char *path;
    const char *name; // the folder's, where it has none
    Json *json;
    bool from_disk;
} Package;

typedef VEC(const Package *) Packages;

// NULL where the file is missing, or after reporting why it cannot be read.
const Package *package_read(const Invocation *call, const char *path);
// The one at or above the call's directory.
const Package *package_nearest(const Invocation *call);
// The nearest one that has workspaces, or else the nearest.
const Package *package_root(const Invocation *call);
// The members of the workspace whose files are named `file`, without its root.
Packages package_members(const Invocation *call, const char *file);
// Those that the filters name, by name or folder. With no filters, all.
Packages package_filter(const Invocation *call, Packages packages, Strings filters);

// The call, moved into the package.
Invocation *package_enter(const Invocation *call, const Package *package);
const char *package_script(const Package *package, const char *name);
// Runs the script alone, if there is one.
Outcome package_run(const Invocation *call, const Package *package, const char *name,
                    Strings arguments);
// Runs it between its `pre` and `post` scripts, in each package that has it. False if none does.
bool package_run_each(const Invocation *call, Packages packages, const char *name,
                      Strings arguments);
void package_report_missing(const Invocation *call, const char *name);
