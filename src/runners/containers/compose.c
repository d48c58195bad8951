// Docker Compose: a service's image, mounts, variables and command come from its files.
#include "base/path.h"
#include "base/yaml.h"
#include "host/dotenv.h"
#include "runners/containers/container.h"

enum { MAX_EXTENDS = 8 };

typedef struct {
    const Invocation *call;
    const char *directory;
    Env env;                    // for interpolation
    VEC(const Yaml *) services; // of each file; later ones override
    const char *path;           // of the first file
    bool written;
} Project;

static Strings project_files(const Invocation *call, const Match *match) {
    Strings files = match_values(match, "--file");
    const char *listed = env_get_present(call->env, "COMPOSE_FILE");
    if (files.count || listed)
        return files.count ? files : text_split(listed, ":");
    const char *found = launch_find(
        call, call->cwd, "compose.yaml compose.yml docker-compose.yml docker-compose.yaml", true);
    if (!found)
        return files;
    PUSH(files, found);
    const char *override = launch_find(call, path_parent(found),
                                       "compose.override.yml compose.override.yaml "
                                       "docker-compose.override.yml docker-compose.override.yaml",
                                       false);
    if (override)
        PUSH(files, override);
    return files;
}

static Project read_project(const Invocation *call, const Match *match) {
    Project project = {.call = call, .directory = call->cwd, .env = call->env};
    Strings files = project_files(call, match);
    FOR_EACH (name, files) {
        FileText file = files_read_for(call, text_is(*name, "-") ? "/dev/stdin" : *name);
        if (file.status != READ_OK || !host_spend(call->host, file.content.data.length))
            continue;
        const char *error;
        PUSH(project.services, yaml_get(yaml_parse(file.content.data, &error), "services"));
        project.written |= file.written;
    }
    if (files.count) {
        project.path = path_join(call->cwd, files.items[0]);
        project.directory = path_parent(project.path);
    }
    if (match_value(match, "--project-directory"))
        project.directory = path_join(call->cwd, match_value(match, "--project-directory"));
    const char *variables = match_value(match, "--env-file");
    project.env = dotenv_load(call, variables ? variables : path_join(project.directory, ".env"),
                              call->env, false);
    return project;
}

static const char *text_of(const Project *project, const Yaml *node) {
    return yaml_text(node) ? dotenv_expand(project->env, yaml_text(node)) : NULL;
}

static Strings words_of(const Project *project, const Yaml *node) {
    if (yaml_text(node))
        return launch_split(text_of(project, node));
    Strings words = yaml_strings(node);
    Strings expanded = {0};
    FOR_EACH (word, words)
        PUSH(expanded, dotenv_expand(project->env, *word));
    return expanded;
}

static void add_variables(const Project *project, const Yaml *service, Container *container) {
    Strings files = words_of(project, yaml_get(service, "env_file"));
    FOR_EACH (file, files)
        container->env =
            dotenv_load(project->call, path_join(project->directory, *file), container->env, true);
    const Yaml *variables = yaml_get(service, "environment");
    for (size_t i = 0; variables && i < variables->items.count; i++) {
        const char *entry = text_of(project, variables->items.items[i]);
        if (variables->kind == YAML_MAP) {
            const char *name = variables->keys.items[i]->text;
            entry = entry ? text_format("%s=%s", name, entry) : name;
        }
        if (entry)
            container_add_variable(container, project->env, entry);
    }
}

static void add_volumes(const Project *project, const Yaml *volumes, Container *container) {
    for (size_t i = 0; i < yaml_count(volumes); i++) {
        const Yaml *volume = yaml_at(volumes, i);
        const char *source = text_of(project, yaml_get(volume, "source"));
        const char *target = text_of(project, yaml_get(volume, "target"));
        const char *text =
            source && target ? text_format("%s:%s", source, target) : text_of(project, volume);
        if (text)
            container_add_volume(container, project->call, project->directory, text);
    }
}

static void add_service(const Project *project, const char *name, Container *container, int depth) {
    FOR_EACH (services, project->services) {
        const Yaml *service = yaml_get(*services, name);
        const Yaml *extends = yaml_get(service, "extends");
        const char *base =
            yaml_text(extends) ? yaml_text(extends) : yaml_get_text(extends, "service");
        if (base && depth < MAX_EXTENDS && host_spend(project->call->host, 100))
            add_service(project, base, container, depth + 1);
        if (yaml_get_text(service, "image"))
            container->image = text_of(project, yaml_get(service, "image"));
        if (yaml_get_text(service, "working_dir"))
            container->directory = text_of(project, yaml_get(service, "working_dir"));
        if (yaml_get(service, "entrypoint")) {
            container->has_entrypoint = true;
            container->entrypoint = words_of(project, yaml_get(service, "entrypoint"));
        }
        if (yaml_get(service, "command"))
            container->command = words_of(project, yaml_get(service, "command"));
        add_variables(project, service, container);
        add_volumes(project, yaml_get(service, "volumes"), container);
    }
}

static Container service_container(const Project *project, const char *name, SiteKind kind) {
    Container container = {.site = {.kind = kind, .name = name}};
    add_service(project, name, &container, 0);
    return container;
}

// For a command that stands in the project's files and not on the line.
static const Invocation *from_project(const Project *project) {
    Invocation *call = invocation_child(project->call, (Strings){0});
    call->implicit = true;
    call->from_disk = !project->written;
    call->origin = project->path ? launch_origin(call, project->path, 0) : NULL;
    return call;
}

HANDLER(compose_run) {
    if (!match->rest.count)
        return (Outcome){0};
    Project project = read_project(call, match);
    bool running = text_is(match->operands.items[0], "exec");
    Container container = service_container(&project, match->rest.items[0],
                                            running ? SITE_CONTAINER : SITE_FRESH_CONTAINER);
    if (running) {
        container.has_entrypoint = true;
        container.entrypoint = container.command = (Strings){0};
    }
    Strings command = launch_after_dashes(strings_from(match->rest, 1));
    container.command = command.count ? command : container.command;
    container.takes_input = true;
    container_add_options(&container, call, match);
    return container_run(&container, command.count ? call : from_project(&project), match);
}

static bool starts_by_default(const Project *project, const Match *match, const Yaml *service) {
    Strings profiles = yaml_strings(yaml_get(service, "profiles"));
    const char *listed = env_get(project->env, "COMPOSE_PROFILES");
    Strings active =
        launch_words(match_values(match, "--profile"), text_split(listed ? listed : "", ","));
    FOR_EACH (profile, profiles)
        if (strings_contain(active, *profile) || strings_contain(active, "*"))
            return true;
    return !profiles.count;
}

static Strings dependencies_of(const Project *project, const char *name) {
    Strings names = {0};
    FOR_EACH (services, project->services) {
        const Yaml *needed = yaml_get(yaml_get(*services, name), "depends_on");
        strings_add_all(&names, yaml_strings(needed));
        for (size_t i = 0; needed && i < needed->keys.count; i++)
            PUSH(names, needed->keys.items[i]->text);
    }
    return names;
}

HANDLER(compose_up) {
    Project project = read_project(call, match);
    Strings names = strings_from(match->rest, 0);
    FOR_EACH (services, project.services)
        for (size_t i = 0; !match->rest.count && *services && i < (*services)->keys.count; i++)
            if (starts_by_default(&project, match, (*services)->items.items[i]))
                PUSH(names, (*services)->keys.items[i]->text);
    const Map *started = NULL;
    for (size_t i = 0; i < names.count && host_spend(call->host, 100); i++) {
        const char *name = names.items[i];
        if (map_get(started, name))
            continue;
        started = map_put(started, name, name);
        if (!match_has(match, "--no-deps"))
            strings_add_all(&names, dependencies_of(&project, name));
        Container container = service_container(&project, name, SITE_FRESH_CONTAINER);
        (void)container_run(&container, from_project(&project), match);
    }
    return (Outcome){0};
}
