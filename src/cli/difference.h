#pragma once

#include "base/text.h"

// Prints the lines that differ between two texts, with `-` and `+`, and a little context.
void difference_print(Slice old_text, Slice new_text);
