// A saved plan, read from Terraform's or OpenTofu's own file or from `show -json`.
#pragma once

#include "terraform/backend.h"

#define PLAN_LIMIT ((size_t)512 << 20)

typedef enum {
    PLAN_KEEP, // also a plain move or import, and opening an ephemeral resource
    PLAN_READ,
    PLAN_CREATE,
    PLAN_UPDATE,
    PLAN_REPLACE,
    PLAN_DELETE,
    PLAN_FORGET,
    PLAN_FORGET_AND_CREATE,
    PLAN_ACTION_COUNT,
} PlanAction;

typedef struct {
    PlanAction action;
    const char *address;
    const char *previous_address; // NULL unless it moves
    const char *module;           // "network.subnets", without instance keys; "" for the root
    const char *type;             // "aws_s3_bucket", or "data.external"
    const char *name;

    // Values are decoded only for the changes that a rule looks at.
    Slice packed_before;
    Slice packed_after;
    const Json *json;
} PlanChange;

typedef struct Plan {
    const char *problem; // why it cannot be read: "is encrypted". Nothing else is set then.
    bool is_json;
    bool errored;
    const char *engine;      // "terraform" or "tofu", or NULL where the plan does not show which
    VEC(PlanChange) changes; // by address
    Strings actions;         // the addresses of the provider actions that it invokes
    const Map *modules;      // HclBlocks: the files of each module, by its key

    // Not in the JSON form.
    Backend backend;
    const char *workspace;
    const Data *variables;
} Plan;

// The plan refers to `bytes`.
const Plan *plan_read(Slice bytes);
size_t plan_count(const Plan *plan, PlanAction action);
extern const char *const plan_action_names[PLAN_ACTION_COUNT];
// False where they are damaged.
bool plan_values(const PlanChange *change, const Data **before, const Data **after);
