/* Everyone whom the server has in memory, and what keeps others out. */
#pragma once

#include <stdbool.h>

#include "server/store/guest_numbers.h"

struct users {
    struct client *clients; /* a list, by number */
    struct user *by_name;   /* hash tables */
    struct user *by_account;
    struct ban *bans;
    struct throttle *throttles;
    struct passwords *passwords;
    struct guest_numbers guest_numbers;
};

/* At start-up, with the database to itself. The caller then opens the guest numbers. */
void users_open(struct users *users, struct db *db, bool cheap_passwords);

/* Hashes no more passwords. */
void users_stop(struct users *users);

/* There must be no clients or users left, and no password being hashed. */
void users_close(struct users *users);
