/* Accounts, their tokens, and bans. Names are looked up by name_key(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/match.h"

struct db;

enum { PASSWORD_HASH_SIZE = 128, TOKENS_PER_ACCOUNT = 10 };

/* The first half of a token's SHA-256. The token itself is never stored. */
struct token_hash {
    uint8_t bytes[16];
};

struct account {
    int64_t id; /* 0 if there is none */
    char name[NAME_SIZE];
    char password_hash[PASSWORD_HASH_SIZE];
};

/*
 * Games, scores and history are filed under a player key: a guest's name_key(), or "#" and an
 * account's id. So an account starts with no history, and leaves none to its name.
 */
char *player_key_new(int64_t account_id, const char *name);

/* 0 for a guest. */
int64_t player_key_account(const char *player_key);

/* The key of whoever has this name today. The caller frees it. */
char *player_key_find(struct db *db, const char *name);

void account_find(struct db *db, const char *name, struct account *account);
void account_find_by_token(struct db *db, const struct token_hash *token, struct account *account);

/* Sets the id, or leaves it 0 if the name is taken. */
void account_create(struct db *db, struct account *account, int64_t now_s);

/* Whether the account still exists, with the password that it had when it was read. */
bool account_is_current(struct db *db, const struct account *account);

/* Also revokes its tokens. */
void account_set_password(struct db *db, int64_t id, const char *password_hash);
void account_delete(struct db *db, int64_t id);

void account_add_token(struct db *db, int64_t id, const struct token_hash *token);

/* Those of its seat and of its tournaments too, since `resume` signs in. */
void account_revoke_tokens(struct db *db, int64_t id);

struct account_summary {
    int64_t id;
    char name[NAME_SIZE];
    int64_t created_s;
};

/* Those beyond that id, oldest first. Returns how many. */
int accounts_list(struct db *db, int64_t after, int limit, struct account_summary accounts[]);

/* A target is a name's key or an origin; no name can look like an origin. */
void ban_store(struct db *db, const char *target, bool banned);
void bans_load(struct db *db, void (*found)(const char *target, void *context), void *context);
