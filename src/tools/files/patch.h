#pragma once

#include "model/effect.h"

// Reports the files that a unified diff changes. `strip` is the number of leading folders to drop,
// or NULL to keep the last name only; `directory`, if given, goes in front.
void patch_report(const Invocation *call, const char *diff, const char *strip,
                  const char *directory);
