#include "server/users/token.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"

enum { SECRET_BYTES = 16, SECRET_DIGITS = 2 * SECRET_BYTES };

struct token token_for_account(void)
{
    struct token token;
    unsigned char secret[SECRET_BYTES];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(token.text, sizeof token.text, secret, sizeof secret);
    return token;
}

struct token token_for_seat(int64_t game)
{
    struct token token = token_for_account();
    snprintf(token.text + SECRET_DIGITS, sizeof token.text - SECRET_DIGITS, "%" PRId64, game);
    return token;
}

int64_t token_game(const char *token)
{
    int64_t game;
    return strlen(token) > SECRET_DIGITS && number_parse(token + SECRET_DIGITS, 1, INT64_MAX, &game)
               ? game
               : 0;
}

struct token token_for_entry(int64_t tournament)
{
    struct token token = token_for_account();
    snprintf(token.text + SECRET_DIGITS, sizeof token.text - SECRET_DIGITS, "t%" PRId64,
             tournament);
    return token;
}

int64_t token_tournament(const char *token)
{
    return strlen(token) > SECRET_DIGITS && token[SECRET_DIGITS] == 't' ? token_game(token + 1) : 0;
}

struct token_hash token_hash(const char *token)
{
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)token, strlen(token));
    struct token_hash hash;
    memcpy(hash.bytes, digest, sizeof hash.bytes);
    return hash;
}

bool token_hash_equal(const struct token_hash *a, const struct token_hash *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}
