// What secrets look like, and the names that they go by.
#pragma once

#include "base/text.h"

// The length of the key or token that starts `text` and is known by its shape alone, or 0.
size_t secret_token_length(const char *text);

// Whether a variable, field, header or long option of this name holds a secret.
bool secret_name(Slice name);

// The options, with spaces between, that carry a secret once `word` has appeared in a command; or
// NULL. One that ends in `+` takes only an attached value, and one in `:` a `user:password`.
const char *secret_options_after(Slice word);
