#include "host/host.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <pwd.h>
#endif

#include "base/disk.h"
#include "base/path.h"
#include "host/files.h"

// getpwuid would load shared libraries into a static program, so Linux reads the file itself.
static const char *account_home(void) {
#ifdef __APPLE__
    const struct passwd *account = getpwuid(getuid());
    return account ? text_copy(account->pw_dir) : "/";
#else
    Slice rest = {0};
    (void)disk_read("/etc/passwd", FOLLOWED_FILE_LIMIT, &rest, NULL);
    const char *uid = text_format("%u", (unsigned)getuid());
    for (Slice line; slice_next_line(&rest, &line);) {
        Strings fields = text_split(text_replace(slice_text(line), ":", ": "), ":");
        if (fields.count > 5 && text_is(fields.items[2] + 1, uid) && fields.items[5][1] == '/')
            return fields.items[5] + 1;
    }
    return "/";
#endif
}

Host *host_open(char *const *environment) {
    Host *host = NEW(Host);
    host->env.inherited = environment;
    host->steps_left = HOST_STEP_BUDGET;
    const char *home = env_get(host->env, "HOME");
    host->home = files_resolve(host, text_starts(home, "/") ? home : account_home());
    return host;
}

Host *host_open_from(Host *keeper) {
    return CLONE(&((Host){.env = keeper->env,
                          .home = keeper->home,
                          .steps_left = HOST_STEP_BUDGET,
                          .keeper = keeper}));
}

const void *host_recall(const Host *host, const char *key) { return map_get(host->cache, key); }

void host_remember(Host *host, const char *key, const void *value) {
    host->cache = map_put(host->cache, key, value);
}

const char *host_show_path(const Host *host, const char *path, const char *base) {
    const char *below = text_is(base, "/") ? NULL : path_below(path, base);
    if (text_present(below))
        return value_show(below);
    below = text_is(host->home, "/") ? NULL : path_below(path, host->home);
    return value_show(below ? path_join("~", below) : path);
}

static const char *xdg_directory(const Host *host, const char *variable, const char *fallback) {
    const char *base = env_get(host->env, variable);
    return path_join(text_starts(base, "/") ? base : path_join(host->home, fallback), "holdshort");
}

const char *host_config_directory(const Host *host) {
    return xdg_directory(host, "XDG_CONFIG_HOME", ".config");
}

const char *host_state_directory(const Host *host) {
    return xdg_directory(host, "XDG_STATE_HOME", ".local/state");
}

const char *host_own_binary(Host *host) {
    const char *known = host_recall(host, "own-binary");
    if (known)
        return known;
    char path[PATH_MAX] = {0};
#ifdef __APPLE__
    char given[PATH_MAX];
    uint32_t size = sizeof given;
    bool found = _NSGetExecutablePath(given, &size) == 0 && realpath(given, path);
#else
    bool found = readlink("/proc/self/exe", path, sizeof path - 1) > 0;
#endif
    known = found ? text_copy(path) : NULL;
    host_remember(host, "own-binary", known);
    return known;
}
