// TOML, read into the same tree as YAML so that base/yaml.h's getters serve both. Numbers, booleans
// and dates stay as they are spelled.
#pragma once

#include "base/yaml.h"

// A map; empty text gives an empty one. NULL with `*error` set ("line 3: ...").
const Yaml *toml_parse(Slice text, const char **error);
