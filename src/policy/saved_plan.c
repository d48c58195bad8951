// Saved plans.
#include "policy/judge.h"

void judge_plan_signals(Effect *effect) { (void)effect; }

void judge_plan(Effect *effect, const Placement *placement, const Config *config) {
    (void)placement;
    (void)config;
    if (!effect->plan)
        return;
    effect->kind = EFFECT_UNREVIEWED_APPLY;
    effect->reason = "applies a saved plan that has not been checked";
}
