// The variables that a program would inherit. Changing one returns a new Env.
#pragma once

#include "base/map.h"

typedef struct {
    char *const *inherited; // NAME=value, ending in NULL; NULL for none
    const Map *changes;
} Env;

// A value, which may have holes, or NULL where the variable is not set.
const char *env_get(Env env, const char *name);
// NULL also where it is empty, which is how most tools read their variables.
const char *env_get_present(Env env, const char *name);
// A NULL value unsets.
Env env_with(Env env, const char *name, const char *value) __attribute__((warn_unused_result));
Strings env_names(Env env);
