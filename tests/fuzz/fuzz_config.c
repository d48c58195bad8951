#include <stdint.h>

#include "config/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    (void)config_problem((Slice){(const char *)data, size});
    arena_release(mark);
    return 0;
}
