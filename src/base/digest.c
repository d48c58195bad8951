#include "base/digest.h"

#include <sodium/crypto_hash_sha256.h>
#include <sodium/utils.h>

const char *digest_hex(Slice bytes) {
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const unsigned char *)bytes.bytes, bytes.length);
    size_t size = sizeof hash * 2 + 1;
    return sodium_bin2hex(arena_alloc(size), size, hash, sizeof hash);
}
