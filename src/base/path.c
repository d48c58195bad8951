#include "base/path.h"

const char *path_join(const char *directory, const char *name) {
    if (name[0] == '/' || !*directory)
        return name;
    if (!*name)
        return directory;
    Buffer joined = {0};
    (void)buffer_reserve(&joined, strlen(directory) + 1 + strlen(name));
    buffer_add(&joined, directory);
    if (!text_ends(directory, "/"))
        buffer_add_char(&joined, '/');
    buffer_add(&joined, name);
    return joined.bytes;
}

const char *path_clean(const char *path) {
    bool absolute = path[0] == '/';
    Strings kept = {0};
    Strings parts = text_split(path, "/");
    FOR_EACH (part, parts) {
        bool up = text_is(*part, "..");
        if (up && kept.count && !text_is(LAST(kept), ".."))
            kept.count--;
        else if (!text_is(*part, ".") && !(up && absolute))
            PUSH(kept, *part);
    }
    const char *joined = strings_join(kept, "/");
    return absolute ? text_concat("/", joined) : *joined ? joined : ".";
}

const char *path_parent(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : text_prefix(path, (size_t)(slash - path));
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_below(const char *path, const char *directory) {
    const char *rest = directory ? text_after(path, directory) : NULL;
    if (!rest || !*rest || text_is(directory, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}
