#pragma once

#include "base/text.h"

// Follows `command` with `text` as its file of recipes. The file exists only in the overlay, and
// the commands that it reaches go nowhere.
void fuzz_recipes(const char *command, const char *file, Slice text);
