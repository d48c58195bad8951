#include "net/signing.h"

#include <errno.h>
#include <sodium.h>

#include "base/disk.h"
#include "base/path.h"

enum { KEY_FILE_LIMIT = 1024 };

typedef struct {
    unsigned char public_key[crypto_sign_PUBLICKEYBYTES];
    unsigned char secret_key[crypto_sign_SECRETKEYBYTES];
} KeyPair;

static const char *to_hex(const unsigned char *bytes, size_t count) {
    return sodium_bin2hex(arena_alloc(count * 2 + 1), count * 2 + 1, bytes, count);
}

static bool from_hex(const char *text, unsigned char *bytes, size_t count) {
    size_t decoded;
    return text && sodium_hex2bin(bytes, count, text, strlen(text), " \r\n", &decoded, NULL) == 0 &&
           decoded == count;
}

const char *random_token(void) {
    unsigned char bytes[crypto_sign_SEEDBYTES];
    randombytes_buf(bytes, sizeof bytes);
    return to_hex(bytes, sizeof bytes);
}

const char *signing_key_file(const Job *job) {
    const char *given = json_get_text(job->request, "key_file");
    return given ? given : path_join(host_config_directory(job->host), "team.key");
}

static KeyPair load_pair(const char *key_file, bool make) {
    Slice text;
    int error = disk_read(key_file, KEY_FILE_LIMIT, &text, NULL);
    if (error == ENOENT && make) {
        text = slice_of(text_concat(random_token(), "\n"));
        error = disk_write(key_file, text, 0600);
    }
    unsigned char seed[crypto_sign_SEEDBYTES];
    if (error || !from_hex(text.bytes, seed, sizeof seed))
        net_fail("cannot use the team's secret key, %s: %s", key_file,
                 error ? disk_error(error) : "it does not hold 64 hex digits");
    KeyPair pair;
    crypto_sign_seed_keypair(pair.public_key, pair.secret_key, seed);
    return pair;
}

const char *signing_public_key(const char *key_file, bool make) {
    KeyPair pair = load_pair(key_file, make);
    return to_hex(pair.public_key, sizeof pair.public_key);
}

Slice policy_statement(const char *team, const char *group, long long version, const char *body) {
    return slice_of(text_format("holdshort policy 1\nteam %s\ngroup %zu:%s\nversion %lld\n%s", team,
                                strlen(group), group, version, body));
}

const char *signing_sign(const char *key_file, Slice statement) {
    KeyPair pair = load_pair(key_file, false);
    unsigned char signature[crypto_sign_BYTES];
    crypto_sign_detached(signature, NULL, (const unsigned char *)statement.bytes, statement.length,
                         pair.secret_key);
    return to_hex(signature, sizeof signature);
}

bool signing_verify(const char *public_key, const char *signature, Slice statement) {
    unsigned char key[crypto_sign_PUBLICKEYBYTES];
    unsigned char bytes[crypto_sign_BYTES];
    return from_hex(public_key, key, sizeof key) && from_hex(signature, bytes, sizeof bytes) &&
           crypto_sign_verify_detached(bytes, (const unsigned char *)statement.bytes,
                                       statement.length, key) == 0;
}
