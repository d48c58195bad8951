// Judges another machine's decision again, from what its record says and without its files.
#pragma once

#include "policy/policy.h"
#include "record/entry.h"

typedef struct {
    Verdict verdict;
    const char *rule; // of the strictest effect, or NULL
    const char
        *obstacle; // why only that machine could tell, or NULL; the verdict then means nothing
} Rejudged;

// `host` is new, and has been given its draft.
Rejudged policy_rejudge(Host *host, const Entry *decision);
