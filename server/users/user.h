/*
 * A guest or an account. A user stays in memory for as long as anything holds it: a connection, a
 * seat, or a registration that is under way. So a user needn't be connected.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/loop/hash.h"
#include "server/users/users.h"

struct user {
    struct users *users;
    char *name;
    char *key;                      /* name_key() of the name */
    int64_t account;                /* 0 for a guest */
    struct client *clients;         /* a list, which client.c keeps */
    struct table_seat *seats;       /* in unfinished games: a list, which games/table.c keeps */
    struct membership *memberships; /* a list, which tournaments/tournament.c keeps */
    struct user_usage usage;
    bool has_connected;
    int holders;
    bool has_name; /* user_find() gives this one for its name */
    UT_hash_handle by_name;
    UT_hash_handle by_account;
};

/* By any spelling of a valid name. */
struct user *user_find(const struct users *users, const char *name);

/* NULL unless the account is in memory. */
struct user *user_find_account(const struct users *users, int64_t account);

/* These two return a user that the caller holds. A guest takes the name from whoever had it. */
struct user *user_new_guest(struct users *users, const char *name);
struct user *user_of_account(struct users *users, int64_t account, const char *name);

/* An account does this when it signs in, since until then it may have been deleted. */
void user_take_name(struct user *user);

struct user *user_hold(struct user *user);

/* Clears the pointer, which may already be NULL. The last holder frees the user and its name. */
void user_release(struct user **user);

/* What its games are stored under (store/accounts.h). The caller frees it. */
char *user_player_key(const struct user *user);
