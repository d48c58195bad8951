// What kind of file a path is, by the tables in rules/paths.yaml.
#pragma once

#include "host/files.h"

// The first row whose first cell matches the end of the path, or all of it if the cell starts with
// a slash; or NULL. Cells are globs in which `**` spans folders.
const Strings *paths_row(const char *table, const char *path);
static inline bool paths_have(const char *table, const char *path) {
    return paths_row(table, path) != NULL;
}

// Whether a file at this physical path would be taken for credentials, by its name alone.
bool paths_name_secret(const char *path);
// The same for the file that is there, which for some names depends on what it holds.
bool paths_hold_secret(Host *host, const char *path);
// Whether a variable or key of this name holds a credential.
bool paths_key_is_secret(const char *key);

// Whether a physical path is below a temporary folder. A home can be, so check that too.
bool paths_temporary(const Host *host, const char *path);

// What is below a physical directory, nearest first, to `depth` levels. Generated folders and
// `.git` are listed but not entered, and a large tree is cut short.
Strings paths_survey(Host *host, const char *directory, unsigned depth);

// "src/index.ts and 2 more"
const char *paths_summary(const Host *host, Strings paths, const char *base);
