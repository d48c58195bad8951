// `deno task` and `composer run-script`, whose files are shaped much like package.json.
#include "runners/packages/package.h"

// Each part is shell code, but for Composer's `@other` and `@php ...`.
static void add_parts(Strings *lines, const Json *task, const char *runner) {
    const Json *before = json_get(task, "dependencies");
    for (size_t i = 0; i < json_count(before); i++)
        if (json_text(json_at(before, i)))
            PUSH(*lines,
                 text_format("%s %s", runner, text_shell_quote(json_text(json_at(before, i)))));
    const char *text = json_text(task) ? json_text(task) : json_get_text(task, "command");
    if (text_starts(text, "@php ") || text_starts(text, "@composer "))
        PUSH(*lines, text + 1);
    else if (text)
        PUSH(*lines, *text == '@' ? text_format("%s %s", runner, text + 1) : text);
    for (size_t i = 0; json_is_array(task) && i < json_count(task); i++)
        add_parts(lines, json_at(task, i), runner);
}

static Outcome run_task(const Invocation *call, Strings words, const char *file,
                        const char *section, const char *runner) {
    const char *name = strings_at(words, 0);
    const char *path = name ? launch_find(call, call->cwd, file, true) : NULL;
    const Package *package = path ? package_read(call, path) : NULL;
    Strings lines = {0};
    add_parts(&lines, package ? json_get(json_get(package->json, section), name) : NULL, runner);
    if (name && !lines.count)
        package_report_missing(call, name);
    if (!package || !lines.count || !launch_may_nest(call, call->depth))
        return (Outcome){0};
    Invocation *inside = package_enter(call, package);
    inside->from_disk = package->from_disk;
    const char *script = text_format("%s %s", strings_join(lines, "\n"),
                                     launch_quoted(launch_after_dashes(strings_from(words, 1))));
    return launch_shell(inside, script, text_format("%s (%s)", launch_origin(call, path, 0), name));
}

HANDLER(deno_task) {
    const char *name = strings_at(match->rest, 0);
    if (name && !launch_find(call, call->cwd, "deno.json deno.jsonc", true))
        return launch_command(call, launch_words(STRINGS("npm", "run"), match->rest));
    return run_task(call, match->rest, "deno.json deno.jsonc", "tasks", "deno task");
}

HANDLER(composer_script) {
    bool named = text_among(strings_at(match->operands, 0), "run run-script");
    return run_task(call, strings_from(match->operands, named), "composer.json", "scripts",
                    "composer run");
}
