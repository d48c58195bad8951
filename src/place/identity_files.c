#include "place/identity_files.h"

#include <ini.h>

#include "base/path.h"
#include "host/files.h"

enum { ACCOUNT_DIGITS = 12, INI_LINE_LIMIT = 190 };

const char *identity_path(const Invocation *call, const char *variable, const char *fallback) {
    const char *home = env_get_present(call->env, "HOME");
    home = home ? home : call->host->home;
    const char *path = env_get_present(call->env, variable);
    if (!path)
        return path_join(home, fallback);
    return text_starts(path, "~/") ? path_join(home, path + 2) : path;
}

bool identity_read(const Invocation *call, const char *path, Slice *text, const char **unknown) {
    FileText file = files_read_for(call, path);
    *text = file.status == READ_OK ? slice_skip_bom(file.content.data) : slice_of("");
    // A container that is thrown away has no such files but for those that are mounted.
    bool absent = file.status == READ_MISSING ||
                  (call->site && call->site->kind == SITE_FRESH_CONTAINER && value_known(path) &&
                   !value_known(files_locate(call, path)));
    if (file.status != READ_OK && !absent)
        *unknown = value_unknown(text_format("whatever %s holds", path_name(path)));
    return file.status == READ_OK;
}

// No account, project or host holds a quote or a `#`.
static const char *bare_value(const char *value) {
    const char *comment = strstr(value, " #");
    const char *bare =
        text_trim(comment ? text_prefix(value, (size_t)(comment - value)) : text_copy(value));
    size_t length = strlen(bare);
    bool quoted = length > 1 && strchr("\"'", *bare) && bare[length - 1] == *bare;
    return quoted ? text_prefix(bare + 1, length - 2) : bare;
}

static int keep_entry(void *entries, const char *section, const char *key, const char *value) {
    const Map **map = entries;
    section = strings_join(text_split(section, " \t\""), " ");
    *map = map_put(*map, section, "");
    *map =
        map_put(*map, text_concat(text_concat(section, "\n"), text_lower(key)), bare_value(value));
    return 1;
}

// Hands inih one line at a time. It takes an indented line for the rest of the one above, and a
// long line for several, and neither is how the cloud tools read these files.
static char *next_line(char *into, int size, void *rest) {
    Slice line;
    if (!slice_next_line(rest, &line))
        return NULL;
    line = slice_trim(line);
    size_t room = size < INI_LINE_LIMIT ? (size_t)size - 1 : INI_LINE_LIMIT - 1;
    size_t length = line.length < room ? line.length : room;
    memcpy(into, line.bytes, length);
    into[length] = '\0';
    return into;
}

const Map *identity_ini(const Invocation *call, const char *path, const char **unknown) {
    Slice text;
    const Map *entries = NULL;
    if (!identity_read(call, path, &text, unknown) || !host_spend(call->host, text.length / 4))
        return NULL;
    text = slice_of(text_replace(slice_text(text), "\r", "\n"));
    (void)ini_parse_stream(next_line, &text, keep_entry, (void *)&entries);
    return entries;
}

bool identity_from_variables(const Invocation *call, Signals *signals, SignalKind kind,
                             const char *variables) {
    Strings names = text_split(variables, " ");
    FOR_EACH (name, names) {
        const char *value = env_get_present(call->env, *name);
        if (value) {
            signals_add(signals, kind, value, *name);
            return true;
        }
    }
    return false;
}

bool identity_named(Signals signals, SignalKind kind) {
    return signals_find(signals, kind) != NULL;
}

const char *arn_account(const char *arn) {
    arn = text_starts(arn, "arn:") ? arn : NULL;
    for (int field = 0; arn && field < 4; field++)
        arn = text_after(strchr(arn, ':'), ":");
    return arn && strspn(arn, "0123456789") == ACCOUNT_DIGITS ? text_prefix(arn, ACCOUNT_DIGITS)
                                                              : NULL;
}
