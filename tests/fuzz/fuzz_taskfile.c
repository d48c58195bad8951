#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_recipes("task main each maybe blue drop-a ops:down", "Taskfile.yml",
                 (Slice){(const char *)data, size});
    return 0;
}
