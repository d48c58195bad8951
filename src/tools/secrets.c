// Commands that print credentials.
#include "host/host.h"
#include "tools/files/paths.h"
#include "tools/tools.h"

HANDLER(printenv) {
    Strings names = match->operands.count ? match->operands : env_names(call->env);
    FOR_EACH (name, names) {
        if (call->captured || !paths_key_is_secret(*name) ||
            (!match->operands.count && !env_get_present(call->env, *name)))
            continue;
        Effect effect = match_effect(call, match, program_rule(match->program, "printenv.secret"));
        effect.reason = text_format("%s %s", effect.reason, value_show(*name));
        effect_report(effect);
        break;
    }
    Outcome outcome = match_apply_data(call, match);
    const char *value = match->operands.count == 1 ? env_get(call->env, names.items[0]) : NULL;
    return value ? outcome_printing(text_concat(value, "\n")) : outcome;
}

HANDLER(sends_input) {
    match_report_file(call, ACCESS_SEND, "-");
    return match_apply_data(call, match);
}
