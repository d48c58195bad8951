#pragma once

#include "base/text.h"

// SHA-256 as 64 lower-case hex digits.
const char *digest_hex(Slice bytes);
