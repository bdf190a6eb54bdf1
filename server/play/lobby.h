/* Players who wait for a game, and pairing them. */
#pragma once

#include "common/match/terms.h"
#include "server/play/table.h"

/* One player's waiting offer. While its player is `joining` a game, it is as good as taken. */
struct seek {
    int64_t number;
    struct player *player;
    struct player *target; /* for a challenge; the seek goes when the target does */
    struct asked_terms asked;
    int64_t probe_ends_ms;
    struct pool *pool;
    struct seek *prev, *next;
    struct seek *pool_prev, *pool_next;
};

enum lobby_outcome {
    LOBBY_REFUSED,
    LOBBY_WAITING,
    LOBBY_STARTING, /* the request will be done */
    LOBBY_PROBING,  /* the opponent may be a ghost: ask again at *retry_ms */
};

struct lobby_entry {
    struct player *player; /* neither waiting nor playing */
    struct asked_terms asked;
    struct player *target; /* of vs=, or NULL */
    struct request *request;
};

enum lobby_outcome lobby_enter(const struct lobby_entry *entry, int64_t *retry_ms,
                               struct refusal *refusal);

/* Takes the player's seek away, if they have one, and tells nobody. */
void lobby_drop_seek(struct player *player);

/* The same, but tells the player who was challenged. */
void lobby_withdraw(struct player *player, const char *reason);

/* Withdraws the player's seek, and ends every challenge to them. */
void lobby_forget(struct player *player, const char *reason);

/* A NULL challenger is the one who has waited longest. False if there is no such challenge. */
bool lobby_decline(struct player *player, const struct player *challenger);

/* Writes " rule=..." and so on: every term for an open offer, and what was named for any other. */
void seek_write_terms(struct text *out, const struct seek *seek);
