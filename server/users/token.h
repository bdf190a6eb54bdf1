/* Secrets that stand for a seat or an account: 128 random bits, in hex. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/store/accounts.h"

struct token {
    char text[64];
};

struct token token_for_account(void);

/* Ends in the game's number, so that finding the seat needs no index of every token there was. */
struct token token_for_seat(int64_t game);

/* For a place in a tournament; it ends in "t" and that one's number. */
struct token token_for_entry(int64_t tournament);

/* 0 if it isn't such a token. */
int64_t token_tournament(const char *token);

/* 0 if it isn't a seat's token. */
int64_t token_game(const char *token);

struct token_hash token_hash(const char *token);
bool token_hash_equal(const struct token_hash *a, const struct token_hash *b);
