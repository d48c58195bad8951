// Backslash escapes, in the dialects of the shell and its printing commands.
#pragma once

#include "base/text.h"

typedef enum {
    ESCAPES_QUOTED,   // $'...'
    ESCAPES_FORMAT,   // printf's format
    ESCAPES_ECHO,     // echo -e, where octal needs a leading zero
    ESCAPES_ARGUMENT, // printf's %b
} Escapes;

// Decodes the escape whose backslash is at `at`, and returns what follows it; or NULL at a `\c`
// that ends all output.
const char *escape_decode(Buffer *out, const char *at, Escapes dialect);
// False where a `\c` ended the output.
bool escapes_decode(Buffer *out, const char *text, Escapes dialect);
