/*
 * No guest number is used twice. They are stored ahead of use, so that no greeting waits for that.
 */
#pragma once

#include "server/store/store.h"

struct guest_numbers {
    struct store *store;
    int64_t last;
    int64_t reserved; /* numbers up to this are stored as used */
};

/* Both are for start-up, with the database to itself. The second copes with a full disk. */
void guest_numbers_open(struct guest_numbers *numbers, struct store *store, struct db *db);
void guest_numbers_reserve_now(struct guest_numbers *numbers, struct db *db);

int64_t guest_numbers_next(struct guest_numbers *numbers);

/* Gives back what is reserved, so that a clean restart leaves no gap. */
void guest_numbers_close(struct guest_numbers *numbers);
