#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recipes("make all down main blue drop-a again listed volumes g0 g1 A=b", "Makefile",
                 (Slice){(const char *)data, size});
    return 0;
}
