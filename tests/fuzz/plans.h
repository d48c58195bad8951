// What the fuzzers of saved plans share.
#pragma once

#include "base/text.h"

// Reads the bytes as a plan and, if they are one, rates it.
void fuzz_rate_plan(Slice bytes);
