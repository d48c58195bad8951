// What `plan-check` and `apply` share: a plan file, judged as the hook would judge applying it.
#pragma once

#include "cli/cli.h"
#include "terraform/plan/plan.h"

typedef struct {
    const char *name;      // as the person gave it
    const char *directory; // physical: where it would be applied
    bool terragrunt;       // that directory is a unit
    Slice bytes;
    const Plan *plan;
    Action action;
} Review;

// `cwd` may be NULL. `flags` are further arguments of `apply`. Fails where the file cannot be
// opened or the config is broken.
Review review_plan(Host *host, const char *name, const char *cwd, Strings flags);

// The findings, the gravest first.
Findings review_findings(const Review *review);
// "2 to create, 1 to delete"
const char *review_changes(const Review *review);
// One line: the verdict, the changes and how many findings there are.
const char *review_summary(const Review *review);

void review_print_text(const Review *review);
void review_print_json(const Review *review);
void review_print_markdown(const Review *review);
void review_print_sarif(const Review *review);
