/* Everyone whom the server has in memory, and what keeps others out. */
#pragma once

#include <stdbool.h>

#include "server/store/guest_numbers.h"
#include "server/users/address.h"

/* See allowance.h. */
struct limits {
    int64_t rate;        /* commands a second; with 0, nothing at all is limited */
    int64_t bytes_a_day; /* of games, for one address; 0 for no limit */
};

struct users {
    struct limits limits;
    struct address_records addresses;
    struct client *clients; /* a list, by number */
    struct user *by_name;   /* hash tables */
    struct user *by_account;
    struct ban *bans;
    struct throttle *throttles;
    struct passwords *passwords;
    struct guest_numbers guest_numbers;
};

/* At start-up, with the database to itself. It only reads. `cheap_passwords` is for tests. */
void users_open(struct users *users, struct limits limits, struct store *store, struct db *db,
                bool cheap_passwords);

/* Hashes no more passwords. */
void users_stop(struct users *users);

/* There must be no clients or users left, and no password being hashed. */
void users_close(struct users *users);
