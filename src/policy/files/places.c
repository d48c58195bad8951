#include "base/path.h"
#include "policy/files/files.h"
#include "tools/tools.h"

const Repository *working_repository(const FileUse *use) {
    return repository_find(use->host, use->judge->cwd);
}

const Repository *working_tree_of(const FileUse *use, const char *path) {
    const Repository *working = working_repository(use);
    const Repository *holder = working ? repository_find(use->host, path) : NULL;
    if (holder && (path_within(path, working->root) ||
                   text_is(holder->common_directory, working->common_directory)))
        return holder;
    return NULL;
}

static bool in_temporary_folder(const Host *host, const char *path) {
    Table folders = table_named("temporary-folders");
    FOR_EACH (row, folders)
        if (text_present(path_below(path, row->items[0])))
            return true;
    const char *own = env_get(host->env, "TMPDIR");
    own = text_starts(own, "/") ? path_clean(own) : NULL;
    return own && !path_within(host->home, own) && text_present(path_below(path, own));
}

static bool overlaps(const char *path, const char *place) {
    if (!value_known(path) && text_starts(place, value_known_prefix(path)))
        return true;
    return path_within(path, place) || path_within(place, path);
}

bool is_scratch(const FileUse *use, const char *path) {
    const Host *host = use->host;
    if (!in_temporary_folder(host, path) || strstr(path, "/../"))
        return false;
    bool own_folder = path_within(path, env_get_present(host->env, "TMPDIR")) &&
                      !path_within(host->home, env_get(host->env, "TMPDIR"));
    if (!own_folder && in_temporary_folder(host, host->home) && overlaps(path, host->home))
        return false;
    const Repository *working = working_repository(use);
    if (working && in_temporary_folder(host, working->root) && overlaps(path, working->root))
        return false;
    const Repository *tree = working_tree_of(use, path);
    return !tree || !in_temporary_folder(host, tree->root);
}

FileInfo on_disk(const FileUse *use, const char *path) {
    const Overlay *overlay = use->host->overlay;
    use->host->overlay = NULL;
    FileInfo info = files_lstat(use->host, path);
    use->host->overlay = overlay;
    return info;
}

const char *show_path(const FileUse *use, const char *path) {
    return host_show_path(use->host, path, use->judge->cwd);
}

const char *fate_verb(Fate fate) {
    static const char *const verbs[] = {"change", "overwrite", "move", "delete"};
    return verbs[fate];
}

void report_use(const FileUse *use, EffectKind kind, const char *rule, const char *reason,
                const char *next) {
    effect_report(
        (Effect){.kind = kind, .rule = rule, .reason = reason, .next = next, .call = use->call});
}
