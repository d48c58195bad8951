// The plan check, for the commands that are handed a plan instead of a command line.
#pragma once

#include "config/config.h"
#include "model/decision.h"
#include "terraform/plan/plan.h"

// Makes a decision on this host rate these very bytes wherever it meets `path`, which is physical.
// It also looks for the findings that would not change its verdict.
const Plan *saved_plan_supply(Host *host, const char *path, Slice bytes);

// A saved plan's action, judged again as if its environment had this tier.
Action saved_plan_in_tier(const Action *action, Tier tier);
