// Turns a match into effects, file uses and further invocations.
#include "base/path.h"
#include "host/files.h"
#include "tools/tools.h"

typedef struct {
    Role role;
    const char *value;
    const char *source;
} Use;

typedef VEC(Use) Uses;

// The values of options and the operands that have a role of this kind, in that order.
static Uses uses_of(const Match *match, RoleKind kind) {
    Uses uses = {0};
    FOR_EACH (given, match->options)
        if (given->option && given->option->role.kind == kind && given->value)
            PUSH(uses, (Use){given->option->role, given->value, given->spelling});
    const Rule *rule = match->rule;
    if (rule->operands.kind != kind)
        return uses;
    Strings operands = strings_from(match->rest, rule->skip);
    FOR_EACH (operand, operands)
        PUSH(uses, (Use){rule->operands, *operand, "the command"});
    return uses;
}

const Invocation *match_context(const Invocation *call, const Match *match) {
    Uses directories = uses_of(match, ROLE_DIRECTORY);
    Uses variables = uses_of(match, ROLE_VARIABLE);
    if (!directories.count && !variables.count)
        return call;
    Invocation *context = CLONE(call);
    FOR_EACH (use, directories)
        context->cwd = call->site ? path_clean(path_join(context->cwd, use->value))
                                  : files_locate(context, use->value);
    FOR_EACH (use, variables)
        context->env = env_with(context->env, use->role.variable, use->value);
    return context;
}

Effect match_effect(const Invocation *call, const Match *match, const Rule *rule) {
    Effect effect = {
        .kind = rule->effect,
        .rule = rule->id,
        .reason = rule->reason ? rule->reason : "is ordinary work",
        .next = rule->next,
        .call = call,
        .reach = match->program->reach | rule->reach,
        .at_least = rule->verdict,
    };
    if (match->guessed && rule == match->rule && rule->reason)
        effect.reason = text_concat("has an unknown word, and may be one that ", rule->reason);
    Uses signals = uses_of(match, ROLE_SIGNAL);
    FOR_EACH (use, signals) {
        // An option that is given again overrides itself.
        size_t last = effect.signals.count - 1;
        if (effect.signals.count && effect.signals.items[last].kind == use->role.signal &&
            *use->source == '-' && text_is(effect.signals.items[last].source, use->source))
            effect.signals.count--;
        if (*use->value)
            signals_add(&effect.signals, use->role.signal, use->value, use->source);
    }
    return effect;
}

void match_report(const Invocation *call, const Match *match, const char *id) {
    effect_report(match_effect(call, match, program_rule(match->program, id)));
}

void match_report_file(const Invocation *call, AccessKind access, const char *word) {
    if (!text_is(word, "-")) {
        effect_report_file(call, (FileAccess){.kind = access, .path = word});
    } else if (access <= ACCESS_SEND && call->input.file) {
        Invocation *here = CLONE(call);
        here->site = NULL;
        effect_report_file(here, (FileAccess){.kind = access, .path = call->input.file});
    }
}

void match_report_files(const Invocation *call, const Match *match) {
    Uses files = uses_of(match, ROLE_FILE);
    FOR_EACH (use, files)
        if (host_spend(call->host, 1))
            match_report_file(call, use->role.access, use->value);
    const Rule *rule = match->rule;
    if (rule->operands.kind == ROLE_FILE && match->rest.count <= rule->skip)
        match_report_file(call, rule->operands.access, "-");
}

Outcome match_apply_data(const Invocation *call, const Match *match) {
    Strings command = match_command(match);
    if (!command.count || match->rule->effect != EFFECT_READ)
        effect_report(match_effect(call, match, match->rule));
    match_report_files(call, match);
    Outcome outcome = {0};
    Uses scripts = uses_of(match, ROLE_SHELL);
    FOR_EACH (use, scripts)
        outcome = invocation_run(invocation_shell(call, use->value, NULL));
    if (!command.count)
        return outcome;
    if (match->rule->runs == RUNS_SHELL)
        return invocation_run(invocation_shell(call, strings_join(command, " "), NULL));
    return invocation_run(invocation_child(call, command));
}

Outcome match_apply(const Invocation *call, const Match *match) {
    Handler *handler =
        match->rule->handler ? match->rule->handler : match->program->otherwise.handler;
    return (handler ? handler : match_apply_data)(match_context(call, match), match);
}
