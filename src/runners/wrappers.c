// Wrappers that change the directory, variables or user of the command that they run.
#include "base/path.h"
#include "runners/launch.h"

static Env cleared(Env env) {
    // Without HOME, tools find the same home from the account.
    return env_with((Env){0}, "HOME", env_get(env, "HOME"));
}

// `env -S` splits its text and expands ${NAME}; the words then take the option's place.
static Outcome run_split_string(const Invocation *call, const GivenOption *option) {
    const char *text = text_replace(option->value, "\\_", " ");
    Strings argv = launch_words((Strings){call->argv.items, option->index, 0}, (Strings){0});
    const char *word = call->argv.items[option->index];
    if (word[1] != '-' && word[1] != 'S')
        PUSH(argv, text_prefix(word, strcspn(word, "S")));
    Strings words = launch_split(text);
    FOR_EACH (piece, words) {
        const char *expanded = *piece;
        const char *open = strstr(expanded, "${");
        if (open) {
            const char *name = text_prefix(open + 2, strcspn(open + 2, "}"));
            const char *value = env_get(call->env, name);
            expanded = text_replace(expanded, text_format("${%s}", name),
                                    value ? value : value_unknown(text_concat("$", name)));
        }
        PUSH(argv, expanded);
    }
    bool attached = !text_is(strings_at(call->argv, option->index + 1), option->value);
    strings_add_all(&argv, strings_from(call->argv, option->index + (attached ? 1 : 2)));
    Invocation *again = invocation_child(call, argv);
    again->implicit = true;
    return invocation_run(again);
}

HANDLER(env) {
    FOR_EACH (option, match->options)
        if (text_among(option->spelling, "-S --split-string") && option->value)
            return run_split_string(call, option);
    Invocation *inner = launch_from(call);
    Strings rest = match->rest;
    bool dash = text_is(strings_at(rest, 0), "-");
    if (dash || match_has(match, "-i"))
        inner->env = cleared(inner->env);
    Strings unset = match_values(match, "-u");
    FOR_EACH (name, unset)
        inner->env = env_with(inner->env, *name, NULL);
    if (match_has(match, "-C"))
        launch_enter(inner, match_value(match, "-C") ? match_value(match, "-C") : ".");
    rest = launch_assignments(inner, strings_from(rest, dash));
    return launch_command(inner, rest.count ? rest : STRINGS("printenv"));
}

// The variables stay: whether sudo drops them depends on a policy file that cannot be read.
HANDLER(sudo) {
    Invocation *inner = launch_from(call);
    Strings rest = launch_assignments(inner, match->rest);
    if (match_has(match, "-i") && !match_has(match, "-D"))
        launch_enter(inner, value_unknown("the user's home"));
    return match_has(match, "-i -s") ? launch_command_or_shell(inner, rest)
                                     : launch_command(inner, rest);
}

// su and runuser: `[-] [USER [ARGUMENT...]]`, where the arguments go to the user's shell.
HANDLER(su) {
    Invocation *inner = launch_from(call);
    if (match_has(match, "-u"))
        return launch_command(inner, match->rest);
    bool dash = text_is(strings_at(match->rest, 0), "-");
    if (dash || match_has(match, "-l"))
        launch_enter(inner, value_unknown("the user's home"));
    const char *script = match_value(match, "-c");
    if (script)
        return launch_shell(inner, script, NULL);
    Strings arguments = strings_from(match->rest, dash ? 2 : 1);
    return launch_command_or_shell(inner, arguments.count ? launch_words(STRINGS("sh"), arguments)
                                                          : arguments);
}

HANDLER(chroot) {
    if (!match->rest.count)
        return (Outcome){0};
    const char *root = files_locate(call, match->rest.items[0]);
    Invocation *inner = launch_from(call);
    if (!text_is(root, "/")) {
        Site *site = NEW(Site);
        *site = (Site){.kind = SITE_CONTAINER, .name = path_name(root)};
        PUSH(site->mounts, (Mount){"/", root});
        inner->site = site;
    }
    if (!match_has(match, "--skip-chdir"))
        launch_enter(inner, "/");
    return launch_command_or_shell(inner, strings_from(match->rest, 1));
}

// For wrappers that start a shell when they are given no command.
HANDLER(command_or_shell) {
    Invocation *inner = launch_from(call);
    Strings rest = match_command(match);
    return launch_command_or_shell(inner, launch_assignments(inner, rest));
}

// `flock FILE COMMAND...`, `flock FILE -c SCRIPT`, and likewise `sg GROUP [-c] SCRIPT`.
HANDLER(operand_then_command) {
    Strings rest = strings_from(match->rest, 1);
    if (match_has(match, "-c"))
        return launch_shell(call, match_value(match, "-c"), NULL);
    if (text_among(strings_at(rest, 0), "-c --command"))
        return launch_shell(call, strings_at(rest, 1), NULL);
    if (match->rule->runs == RUNS_SHELL)
        return launch_shell(call, strings_join(rest, " "), NULL);
    return launch_command(call, launch_after_dashes(rest));
}

// util-linux has `script -c SCRIPT FILE`, and BSD `script FILE COMMAND...`.
HANDLER(script) {
    const char *log = strings_at(match->rest, 0);
    Strings rest = launch_after_operand(call, match, 0);
    const char *script = match_value(match, "-c");
    bool bsd = rest.count && (rest.items[0][0] != '-' || text_is(rest.items[0], "--"));
    if (log)
        effect_report_file(
            call, (FileAccess){match_has(match, "-a") ? ACCESS_APPEND : ACCESS_WRITE, .path = log});
    if (bsd)
        return launch_command(call, launch_after_dashes(rest));
    return script ? launch_shell(call, script, NULL) : launch_command_or_shell(call, (Strings){0});
}

// For tools whose every operand is a command line of its own, like hyperfine.
HANDLER(each_operand_is_shell) {
    Strings scripts = launch_words(match_values(match, "--setup --prepare"), match->rest);
    strings_add_all(&scripts, match_values(match, "--conclude --cleanup"));
    FOR_EACH (script, scripts)
        (void)launch_shell(call, *script, NULL);
    return (Outcome){0};
}
