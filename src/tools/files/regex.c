#include "tools/files/regex.h"

#include <ctype.h>

#include "model/value.h"

enum { PATTERN_LIMIT = 600, MAX_REPEATS = 12 };

// Back-references and counted or stacked repeats are what make the C library's matcher explode.
static bool is_tame(const char *pattern) {
    size_t repeats = 0;
    for (const char *at = pattern; *at; at++) {
        repeats += strchr("*+?", *at) != NULL;
        if ((*at == '\\' || *at == '{') && (isdigit((unsigned char)at[1]) || at[1] == ','))
            return false;
    }
    return repeats <= MAX_REPEATS && strlen(pattern) <= PATTERN_LIMIT;
}

static void release(void *regex) { regfree(regex); }

const regex_t *regex_compile(const char *pattern, int flags) {
    regex_t *regex = NEW(regex_t);
    if (!value_known(pattern) || !is_tame(pattern) ||
        regcomp(regex, pattern, flags | REG_NOSUB) != 0)
        return NULL;
    arena_defer(release, regex);
    return regex;
}

bool regex_finds(const regex_t *regex, const char *text) {
    return regexec(regex, text, 0, NULL, 0) == 0;
}
