/* The open requests for a game, filed so that pairing searches none but those that could suit. */
#pragma once

#include "common/match/terms.h"
#include "server/games/player.h"

enum { OTHERS_SHOWN = 5 };

/* One player's request. While its player is joining a game, it is as good as taken. */
struct seek {
    int64_t number;
    struct player *player;
    struct player *target; /* for a challenge; the seek goes when the target does */
    char *target_key;      /* the name that was challenged, as name_key() has it */
    struct asked_terms asked;
    int64_t probe_ends_ms; /* see lobby.c */
    bool was_told_to_say_can;
    struct { /* what its player has heard of other seeks; see others.c */
        int64_t numbers[OTHERS_SHOWN];
        int64_t next_ms;
        int report_count, hint_count;
    } told;
    struct pool *pool;
    struct seek *pool_prev, *pool_next;
    UT_hash_handle hh;
};

struct seeks {
    struct seek *by_player; /* a hash table, whose `hh.next` goes from the oldest to the newest */
    struct pool *pools;     /* a hash table of the same seeks, by whom they would suit */
    int64_t last_number;
};

/* The player must have none. Terms with no room and no target must be valid. */
struct seek *seek_add(struct seeks *seeks, struct player *player, const struct asked_terms *asked,
                      struct player *target);
void seek_remove(struct seeks *seeks, struct seek *seek);

/* NULL if they have none. */
struct seek *seek_of(const struct seeks *seeks, const struct player *player);

/* The oldest seek in that room or else on those terms, and the oldest challenge to that player.
 * The rest follow by `pool_next`. */
struct seek *seeks_alike(const struct seeks *seeks, const struct asked_terms *asked);
struct seek *seeks_challenging(const struct seeks *seeks, const struct player *target);

/* Whether anyone may take it, so that what it left out has its default. */
bool seek_is_public(const struct seek *seek);
struct terms seek_public_terms(const struct seek *seek);

/* The seek of any of the user's clients, and the oldest challenge to any. */
struct seek *seek_of_user(const struct seeks *seeks, const struct user *user);
struct seek *seeks_challenging_user(const struct seeks *seeks, const struct user *user);

/* For a seek of either kind, live or stored. `name` is its maker's. */
void offered_terms_write(struct text *out, const struct asked_terms *offered, bool is_public);
bool offered_terms_agree(const struct asked_terms *offered, bool is_public, const char *name,
                         const struct asked_terms *asked, struct terms *terms,
                         struct refusal *refusal);

/* Writes " rule=..." and so on: every term for a public seek, and what was named for any other. */
void seek_write_terms(struct text *out, const struct seek *seek);
