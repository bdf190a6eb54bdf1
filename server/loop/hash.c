#include "server/loop/hash.h"

#include <sodium.h>
#include <stdbool.h>

unsigned keyed_hash(const void *bytes, size_t length)
{
    static unsigned char key[crypto_shorthash_KEYBYTES];
    static bool has_key;
    if (!has_key)
        crypto_shorthash_keygen(key);
    has_key = true;

    unsigned char digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, bytes, length, key);
    unsigned hash;
    memcpy(&hash, digest, sizeof hash);
    return hash;
}
