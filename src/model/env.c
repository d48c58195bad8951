#include "model/env.h"

static const char unset[] = "";

const char *env_get(Env env, const char *name) {
    const char *changed = map_get(env.changes, name);
    if (changed)
        return changed == unset ? NULL : changed;
    size_t length = strlen(name);
    for (char *const *entry = env.inherited; entry && *entry; entry++)
        if (**entry == *name && strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    return NULL;
}

const char *env_get_present(Env env, const char *name) {
    const char *value = env_get(env, name);
    return text_present(value) ? value : NULL;
}

Env env_with(Env env, const char *name, const char *value) {
    env.changes = map_put(env.changes, name, value ? value : unset);
    return env;
}

Strings env_names(Env env) {
    Strings names = {0};
    Strings changed = map_keys(env.changes);
    FOR_EACH (name, changed)
        if (env_get(env, *name))
            PUSH(names, *name);
    for (char *const *entry = env.inherited; entry && *entry; entry++) {
        const char *name = text_prefix(*entry, strcspn(*entry, "="));
        if (!map_get(env.changes, name))
            PUSH(names, name);
    }
    return names;
}
