#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recipes("just main after script python there down x", "justfile",
                 (Slice){(const char *)data, size});
    return 0;
}
