// Shared by the files of plan/. Each reader returns why it cannot read its input, or NULL.
#pragma once

#include "terraform/plan/plan.h"

typedef struct {
    const char *name;
    Slice bytes;
} Member;

typedef VEC(Member) Members;

// `tfplan` and the configuration; the states are not inflated.
const char *plan_read_archive(Slice bytes, Members *members);
const char *plan_read_binary(Slice bytes, Plan *plan);
const char *plan_read_json(Slice bytes, Plan *plan);

// Takes the type, name and module from the address.
const char *plan_add_change(Plan *plan, PlanChange change);
void plan_add_file(Plan *plan, const char *module, const HclBlock *file);

// Empty bytes are null.
bool plan_unpack(Slice packed, const Data **value);
// `unknown` has the shape of `value`, with `true` for each part that is unknown.
const Data *plan_json_value(const Json *value, const Json *unknown);
