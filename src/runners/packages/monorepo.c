// Tools that run many package scripts: turbo, nx, lerna, concurrently and npm-run-all.
#include "base/glob.h"
#include "runners/packages/package.h"

static Packages members_or_own(const Invocation *call) {
    Packages packages = package_members(call, "package.json");
    const Package *own = packages.count ? NULL : package_nearest(call);
    if (own)
        PUSH(packages, own);
    return packages;
}

static Strings before_dashes(const Match *match) {
    size_t taken = match->operands.count - match->rest.count;
    return (Strings){match->rest.items,
                     match->before_dashes > taken ? match->before_dashes - taken : 0, 0};
}

// Adds what `task` depends on, as `^build` for other packages and `build` for the same one.
static void add_dependencies(const Json *definition, Strings *tasks) {
    const Json *needed = json_get(definition, "dependsOn");
    for (size_t i = 0; i < json_count(needed); i++) {
        const Json *entry = json_at(needed, i);
        const char *name = json_text(entry) ? json_text(entry) : json_get_text(entry, "target");
        if (name && !strings_contain(*tasks, name))
            PUSH(*tasks, name);
    }
}

static const Json *root_settings(const Invocation *call, const char *names) {
    const char *path = launch_find(call, call->cwd, names, true);
    const Package *settings = path ? package_read(call, path) : NULL;
    return settings ? settings->json : NULL;
}

HANDLER(turbo) {
    const Json *settings = root_settings(call, "turbo.json turbo.jsonc");
    const Json *defined = json_get(settings, json_get(settings, "tasks") ? "tasks" : "pipeline");
    Packages all = members_or_own(call);
    Packages chosen = package_filter(call, all, match_values(match, "--filter"));
    Strings tasks = before_dashes(match);
    size_t asked = tasks.count;
    for (size_t i = 0; i < tasks.count && host_spend(call->host, 20 + tasks.count); i++) {
        const char *task = tasks.items[i] + (tasks.items[i][0] == '^');
        const char *hash = strchr(task, '#');
        Packages packages = task == tasks.items[i] ? chosen : all;
        if (text_starts(task, "//#") && package_root(call))
            packages = (Packages){CLONE(&(const Package *){package_root(call)}), 1, 0};
        else if (hash)
            packages = package_filter(call, all, STRINGS(text_prefix(task, (size_t)(hash - task))));
        add_dependencies(json_get(defined, task), &tasks);
        FOR_EACH (package, packages)
            add_dependencies(json_get(defined, text_format("%s#%s", (*package)->name, task)),
                             &tasks);
        if (!hash && json_get(defined, text_concat("//#", task)))
            PUSH(tasks, text_concat("//#", task));
        Strings arguments =
            strings_from(match->operands, i < asked ? match->before_dashes : (size_t)-1);
        if (!package_run_each(call, packages, hash ? hash + 1 : task, arguments) && i < asked)
            package_report_missing(call, task);
    }
    return (Outcome){0};
}

static void run_nx_command(const Invocation *call, const Package *project, const Json *options,
                           const Json *command) {
    const char *text = json_text(command) ? json_text(command) : json_get_text(command, "command");
    const Package *root = package_root(call);
    if (!text || !root)
        return;
    Invocation *inside = package_enter(call, root);
    inside->from_disk = project->from_disk;
    const char *directory = json_get_text(options, "cwd");
    if (directory)
        launch_enter(inside, text_replace(directory, "{projectRoot}", project->directory));
    text = text_replace(text_replace(text, "{projectRoot}", project->directory), "{workspaceRoot}",
                        root->directory);
    (void)launch_shell(inside, text, launch_origin(call, project->path, 0));
}

// False where the project has no such target that is a plain command.
static bool run_nx_target(const Invocation *call, const Package *project, const char *name,
                          Strings *tasks) {
    const Json *holder =
        json_get(project->json, "nx") ? json_get(project->json, "nx") : project->json;
    const Json *target = json_get(json_get(holder, "targets"), name);
    const Json *options = json_get(target, "options");
    const Json *commands = json_get(options, "commands");
    add_dependencies(target, tasks);
    run_nx_command(call, project, options, target);
    run_nx_command(call, project, options, options);
    for (size_t i = 0; i < json_count(commands); i++)
        run_nx_command(call, project, options, json_at(commands, i));
    return package_run_each(call, (Packages){&project, 1, 0}, name, (Strings){0}) || commands ||
           json_get(target, "command") || json_get(options, "command");
}

// `nx run PROJECT:TARGET`, `nx TARGET [PROJECT]`, and `nx run-many -t TARGET`.
HANDLER(nx) {
    Strings tasks = text_split(strings_join(match_values(match, "--targets"), ","), ", ");
    Strings names = text_split(strings_join(match_values(match, "--projects"), ","), ", ");
    Strings words = strings_from(match->rest, text_is(strings_at(match->rest, 0), "run"));
    const char *colon =
        words.count < match->rest.count && words.count ? strchr(words.items[0], ':') : NULL;
    if (colon) {
        PUSH(names, text_prefix(words.items[0], (size_t)(colon - words.items[0])));
        PUSH(tasks, colon + 1);
        if (strchr(colon + 1, ':'))
            PUSH(tasks, text_prefix(colon + 1, (size_t)(strrchr(colon, ':') - colon - 1)));
    } else if (!tasks.count && words.count) {
        PUSH(tasks, words.items[0]);
        if (words.count > 1)
            PUSH(names, words.items[1]);
    }
    Packages all = members_or_own(call);
    Packages projects = package_members(call, "project.json");
    FOR_EACH (project, projects)
        PUSH(all, *project);
    Packages chosen = package_filter(call, all, names);
    const Json *defaults = json_get(root_settings(call, "nx.json"), "targetDefaults");
    bool found = !tasks.count;
    for (size_t i = 0; i < tasks.count && host_spend(call->host, 20 + tasks.count); i++) {
        bool upstream = tasks.items[i][0] == '^';
        const char *task = tasks.items[i] + upstream;
        add_dependencies(json_get(defaults, task), &tasks);
        FOR_EACH (project, *(upstream ? &all : &chosen))
            found |= run_nx_target(call, *project, task, &tasks);
    }
    if (!found)
        package_report_missing(call, tasks.items[0]);
    return (Outcome){0};
}

HANDLER(lerna) {
    Packages packages = package_filter(call, members_or_own(call), match_values(match, "--scope"));
    if (!match->rest.count)
        return (Outcome){0};
    if (text_is(match->operands.items[0], "exec"))
        FOR_EACH (package, packages)
            (void)launch_shell(package_enter(call, *package), strings_join(match->rest, " "), NULL);
    else if (!package_run_each(call, packages, match->rest.items[0], strings_from(match->rest, 1)))
        package_report_missing(call, match->rest.items[0]);
    return (Outcome){0};
}

// `NAME-OR-PATTERN [ARGUMENT...]`, among the scripts of the nearest package.
static void run_matching_scripts(const Invocation *call, const char *task, bool stops_at_colon) {
    const Package *package = package_nearest(call);
    Strings words = launch_split(task);
    if (!words.count)
        return;
    const char *pattern = words.items[0];
    Strings names = package ? json_keys(json_get(package->json, "scripts")) : (Strings){0};
    bool found = false;
    FOR_EACH (name, names) {
        bool matches = stops_at_colon ? glob_match_path(text_replace(pattern, ":", "/"),
                                                        text_replace(*name, ":", "/"))
                                      : glob_match(pattern, *name);
        // A pattern never takes the script that holds it.
        if (glob_is_pattern(pattern) && text_is(*name, env_get(call->env, "npm_lifecycle_event")))
            continue;
        if (host_spend(call->host, 10) && matches)
            found |= package_run_each(call, (Packages){&package, 1, 0}, *name,
                                      launch_after_dashes(strings_from(words, 1)));
    }
    if (!found)
        package_report_missing(call, pattern);
}

HANDLER(npm_run_all) {
    Strings tasks = before_dashes(match);
    FOR_EACH (task, tasks)
        run_matching_scripts(call, *task, true);
    return (Outcome){0};
}

HANDLER(concurrently) {
    FOR_EACH (command, match->rest) {
        const char *manager = text_prefix(*command, strcspn(*command, ": "));
        const char *task = text_after(*command, text_concat(manager, ":"));
        if (task && text_among(manager, "npm pnpm yarn bun node"))
            run_matching_scripts(call, task, false);
        else
            (void)launch_shell(call, *command, NULL);
    }
    return (Outcome){0};
}

// nodemon's operands are a script for node, or else more words for its --exec command.
HANDLER(nodemon) {
    const char *command = match_value(match, "--exec");
    if (command)
        return launch_shell(call, text_format("%s %s", command, launch_quoted(match->rest)), NULL);
    return launch_command(call, launch_words(STRINGS("node"), match->rest));
}
