// A whole plan file: the zip, or the JSON form.
#include <stdint.h>

#include "plans.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    fuzz_rate_plan((Slice){(const char *)data, size});
    arena_release(mark);
    return 0;
}
