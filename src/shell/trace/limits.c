// Whatever can multiply work (a loop, function, substitution or shell) gets a share of the steps
// that are left. It is cut short when that is spent, so what follows it is still judged in full.
#include "shell/tracer.h"

// Deeper constructs live on the share of the one around them.
enum { SHARING_LEVELS = 6 };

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
    if (t->host->steps_left > t->shared->allowance.floor)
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
        allowance->floor += (t->host->steps_left - allowance->floor) / 3;
    allowance->level++;
    return true;
}

World *skipped(Tracer *t, World *world, const char *reason) {
    t->shared->disturbed = true;
    world_print(world, value_unknown(reason));
    return with_code(world, CODE_UNKNOWN);
}
