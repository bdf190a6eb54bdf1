/* The stored seeks: offers of slow games, and challenges to them. For the store's thread. */
#pragma once

#include "common/match/match.h"

struct db;

struct offer_row {
    int64_t id;
    int64_t account;
    int64_t target; /* the account that is challenged, or 0 */
    int64_t expires_s;
    struct asked_terms asked;
};

void offer_store(struct db *db, const struct offer_row *offer);

/* Returns whether it was there. */
bool offer_delete(struct db *db, int64_t id);

/* Oldest first, with the two accounts' names. Returns the highest id that any has had. */
int64_t offers_load(struct db *db,
                    void (*found)(const struct offer_row *offer, const char *name,
                                  const char *target_name, void *context),
                    void *context);
