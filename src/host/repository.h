// Finds a git repository from its files alone, without starting git.
#pragma once

#include "host/host.h"

typedef struct {
    const char *root;             // of this working tree
    const char *git_directory;    // this working tree's own
    const char *common_directory; // shared with its linked worktrees
} Repository;

// The one that holds the physical `path`, as the disk is now; or NULL.
const Repository *repository_find(Host *host, const char *path);
