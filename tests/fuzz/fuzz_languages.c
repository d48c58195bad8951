#include <stdint.h>

#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The first byte picks the language of the rest.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const commands[] = {
        "python3 input.a down", "node input.a down", "ruby input.a down",
        "perl input.a down",    "php input.a down",  "awk -f input.a",
    };
    if (size)
        fuzz_recipes(commands[data[0] % COUNT_OF(commands)], "input.a",
                     (Slice){(const char *)data + 1, size - 1});
    return 0;
}
