// POSIX regular expressions, as grep and find take them.
#pragma once

#include <regex.h>

#include "base/text.h"

// `flags` are regcomp's. NULL where the pattern is unknown, invalid or could take long to match.
const regex_t *regex_compile(const char *pattern, int flags);
bool regex_finds(const regex_t *regex, const char *text);
