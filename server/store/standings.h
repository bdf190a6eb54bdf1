/* The score between two players, and ratings. Both are kept up to date, never recounted. */
#pragma once

#include "common/match/match.h"
#include "server/store/glicko.h"

struct db;

/* `players` are player keys (accounts.h), in the order of the standing's seats. */
void score_read(struct db *db, const char *const players[2], const struct rule *rule,
                struct standing *standing);

/* Sets the match's standing: the score and, if it is rated, the ratings. */
void standing_read(struct db *db, const char *const players[2], struct match *match, int64_t now_s);

/* Counts the match's result, and sets its standing to the outcome. */
void standing_count(struct db *db, const char *const players[2], struct match *match,
                    int64_t now_s);

/* What a finished game did to that seat's rating. */
double standing_rating_change(struct db *db, const char *const players[2],
                              const struct match *match, enum seat seat);

/* Takes back what one result added, counts the other, and amends the corrected one's standing. */
void standing_correct(struct db *db, const char *const players[2], const struct match *old,
                      struct match *corrected, int64_t ended_s);

struct ranked {
    const char *name;
    struct rating rating;
    int64_t games;
};

/* Settled ratings first, and then the provisional ones; each group from the highest down.
 * Banned accounts are left out. */
void ratings_list(struct db *db, const struct rule *rule, int64_t skip, int limit,
                  void (*found)(const struct ranked *ranked, void *context), void *context);

/* The first rule, unless nobody is rated there; then the one with the most rated players. */
const struct rule *ratings_default_rule(struct db *db);
