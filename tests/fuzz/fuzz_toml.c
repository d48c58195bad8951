#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recipes("mise run all ::: play ::: drop x", "mise.toml",
                 (Slice){(const char *)data, size});
    return 0;
}
