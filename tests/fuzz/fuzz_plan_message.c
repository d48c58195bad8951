// The protobuf message and its msgpack values, which a zip's checksum would keep a fuzzer from.
#include <stdint.h>
#include <zlib.h>

#include "plans.h"

static void add_number(Buffer *zip, size_t value, int bytes) {
    for (; bytes--; value >>= 8)
        buffer_add_char(zip, (char)(value & 0xFF));
}

// What the local header and the directory entry of a stored `tfplan` have in common.
static void add_member_fields(Buffer *zip, Slice message) {
    add_number(zip, 0, 10);
    add_number(zip, crc32(0, (const Bytef *)message.bytes, (uInt)message.length), 4);
    add_number(zip, message.length, 4);
    add_number(zip, message.length, 4);
    add_number(zip, strlen("tfplan"), 4);
}

static Slice zipped(Slice message) {
    Buffer zip = {0};
    buffer_add(&zip, "PK\3\4");
    add_member_fields(&zip, message);
    buffer_add(&zip, "tfplan");
    buffer_add_slice(&zip, message);
    size_t directory = zip.length;
    buffer_add(&zip, "PK\1\2");
    add_number(&zip, 0, 2);
    add_member_fields(&zip, message);
    add_number(&zip, 0, 14);
    buffer_add(&zip, "tfplan");
    size_t end = zip.length;
    buffer_add(&zip, "PK\5\6");
    add_number(&zip, 0, 4);
    add_number(&zip, 1, 2);
    add_number(&zip, 1, 2);
    add_number(&zip, end - directory, 4);
    add_number(&zip, directory, 6);
    return buffer_slice(&zip);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    fuzz_rate_plan(zipped((Slice){(const char *)data, size}));
    arena_release(mark);
    return 0;
}
