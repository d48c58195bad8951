#pragma once

#include "model/env.h"

#define REDACTED "[redacted]"

// Without keys, tokens, passwords and private keys. Whatever is written or sent goes through this.
// Quotes, `$VARIABLES` and `$(commands)` stay, so a command line still parses as it did.
const char *redact(const char *text);

// One word of a command, which the words before it can make a secret, as `--password` does.
const char *redact_word(Strings words, size_t index);

// Tracing expands variables, so a secret can turn up where nothing marks it as one. These collect
// the values that `redact` would hide in a text, and those of variables that are named as secrets.
void redact_learn_text(Strings *known, const char *text);
void redact_learn_variables(Strings *known, Env env);
const char *redact_known(Strings known, const char *text);
