// Patterns with `*`, `?` and `[...]`, as configs and rules use them.
#pragma once

#include "base/text.h"

// `*` also crosses slashes.
bool glob_match(const char *pattern, const char *text);
bool glob_match_any(Strings patterns, const char *text);

// `*` stays within one component and `**` spans any number, so `dir/**` matches `dir` too.
bool glob_match_path(const char *pattern, const char *path);

static inline bool glob_is_pattern(const char *text) { return strpbrk(text, "*?[") != NULL; }
