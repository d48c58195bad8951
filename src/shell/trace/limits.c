// Whatever can multiply work (a loop, function, substitution or shell) gets a share of the steps
// that are left. It is cut short when that is spent, so what follows it is still judged in full.
#include "shell/tracer.h"

enum {
    SHARING_LEVELS = 6, // deeper constructs live on the share of the one around them
    PRECISE_STEPS = 1000000,
    EXPANSIONS_PER_ALLOWANCE = 64,
    SMALLEST_SHARE = 256,
};

Shared *shared_state(Host *host) {
    Shared *shared = (Shared *)host_recall(host, "shell:shared");
    if (!shared)
        host_remember(host, "shell:shared", shared = NEW(Shared));
    return shared;
}

void report_limit(Tracer *t, const World *world, const char *reason) {
    if (!t->shared->limit_told)
        effect_report_limit(world_invocation(t, world, (Strings){0}), reason);
    t->shared->limit_told = true;
}

bool allowance_left(Tracer *t, const World *world) {
    Shared *shared = t->shared;
    // Recursion that has gone too deep once would do so again on each of its branches.
    bool unwinding = shared->overflowed && shared->allowance.level > SHARING_LEVELS;
    if (t->host->steps_left > shared->allowance.floor && !unwinding)
        return true;
    report_limit(t, world, "does too much for all of it to be followed");
    return false;
}

bool allowance_enter(Tracer *t, const World *world, Allowance *outer) {
    Allowance *allowance = &t->shared->allowance;
    *outer = *allowance;
    (void)host_spend(t->host, 8);
    if (!allowance_left(t, world))
        return false;
    if (allowance->level && allowance->level <= SHARING_LEVELS)
        allowance->floor +=
            (t->host->steps_left - allowance->floor) / (allowance->level == 1 ? 4 : 8);
    long share = (t->host->steps_left - allowance->floor) / 4;
    if (allowance->level == 1)
        allowance->relaxed = t->host->steps_left - (share < PRECISE_STEPS ? share : PRECISE_STEPS);
    allowance->level++;
    return true;
}

void allowance_leave(Tracer *t, Allowance outer) {
    t->shared->allowance = outer;
    t->shared->overflowed = t->shared->overflowed && outer.level > SHARING_LEVELS;
}

long expansion_share(const Tracer *t) {
    long share = (t->host->steps_left - t->shared->allowance.floor) / EXPANSIONS_PER_ALLOWANCE;
    return share < SMALLEST_SHARE ? SMALLEST_SHARE : share;
}

bool is_too_deep(Tracer *t, const World *world) {
    if (t->shared->nesting < NESTING_LIMIT && t->shell->depth < INVOCATION_MAX_DEPTH)
        return false;
    t->shared->overflowed = true;
    report_limit(t, world, "is nested too deeply to follow");
    return true;
}

World *skipped(Tracer *t, World *world, const char *reason) {
    t->shared->disturbed = true;
    world_print(world, value_unknown(reason));
    return with_code(world, CODE_UNKNOWN);
}
