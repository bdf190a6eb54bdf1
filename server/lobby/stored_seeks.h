/*
 * Offers of slow games, and challenges to them. They belong to an account, and outlast its
 * connections and the server. All are in memory too, so pairing needs no query.
 */
#pragma once

#include "server/games/player.h"
#include "server/store/offers.h"

/* For one account: its slow games and its stored seeks together. */
enum { SLOW_GAMES_MAX = 100 };

struct stored_seek {
    struct offer_row row;
    char *name;
    char *key;                      /* name_key() of the name */
    char *target_name;              /* NULL unless it is a challenge */
    struct address_record *address; /* held: that was charged for it, or NULL */
    bool is_going;                  /* its removal is being committed */
    bool was_announced;             /* to its target, who then hears of its end too */
    struct stored_seek *prev, *next;
};

struct stored_seeks;

/* At start-up, with the database to itself. */
struct stored_seeks *stored_seeks_new(struct tables *tables, struct db *db);

/* Lets no more lapse. */
void stored_seeks_stop(struct stored_seeks *seeks);
void stored_seeks_free(struct stored_seeks *seeks);

/* The oldest; the rest follow by `next`. */
const struct stored_seek *stored_seeks_first(const struct stored_seeks *seeks);

/* Writes its terms: all of them for a public offer, and what was named for any other. */
void stored_seek_write_terms(struct text *out, const struct stored_seek *seek);

/* A `play` by an account. Its terms may leave `days` to the seek that it takes. */
struct slow_play {
    struct player *player;
    struct asked_terms asked;
    const char *target_name; /* of vs=, or NULL */
    int64_t target;          /* that account; needed only to store a challenge */
    int64_t game_count;      /* of the player's slow games on disk; likewise only to play */
    bool is_rematch;
};

/* The seek that it would take, or would but for rated=; or NULL. */
const struct stored_seek *stored_seeks_match(const struct stored_seeks *seeks,
                                             const struct slow_play *play);

/* The three below return false to refuse. Otherwise the request will be done. */

/* Starts a game, or stores a seek. `done` finds one of their numbers in the request. */
bool stored_seeks_play(struct stored_seeks *seeks, const struct slow_play *play,
                       struct request *request, struct refusal *refusal);

/* An id of 0 is all of the user's. */
bool stored_seeks_cancel(struct stored_seeks *seeks, const struct user *user, int64_t id,
                         struct request *request, struct refusal *refusal);

/* Every challenge from that name. */
bool stored_seeks_decline(struct stored_seeks *seeks, const struct user *user, const char *name,
                          struct request *request);

/* For an account that has been deleted, which took its rows along. */
void stored_seeks_forget(struct stored_seeks *seeks, int64_t account);

/* When a seek that is stored now will lapse. */
int64_t stored_seek_expiry_s(void);
