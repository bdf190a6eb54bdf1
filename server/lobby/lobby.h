/* Pairs players who ask for a game, and keeps those who must wait informed. */
#pragma once

#include "server/lobby/seek.h"

struct lobby;

struct lobby *lobby_new(struct tables *tables);

/* Nobody may be waiting. */
void lobby_free(struct lobby *lobby);

const struct seeks *lobby_seeks(const struct lobby *lobby);

/* Tells a waiting player of the offers that they have missed while muted. */
void lobby_catch_up(struct lobby *lobby, const struct player *player);

/* A `play` command. */
struct play_request {
    struct player *player; /* neither waiting nor playing */
    struct asked_terms asked;
    struct player *target; /* of vs=, or NULL */
    struct request *request;
};

enum lobby_outcome {
    LOBBY_REFUSED,
    LOBBY_WAITING,
    LOBBY_STARTING, /* the request will be done */
    LOBBY_PROBING,  /* the opponent may have left unnoticed: ask again at *retry_ms */
};

enum lobby_outcome lobby_play(struct lobby *lobby, const struct play_request *play,
                              int64_t *retry_ms, struct refusal *refusal);

/* For a request that names a player or a room: whether it would take a seek. */
bool lobby_has_seek_for(const struct lobby *lobby, const struct play_request *play);

/* Takes the player's seek away, and tells whoever it challenged. False if they have none. */
bool lobby_withdraw(struct lobby *lobby, struct player *player, const char *reason);

/* Withdraws the player's seek. Challenges to them pass to another of their devices, or end. */
void lobby_leave(struct lobby *lobby, struct player *player);

/* Tells each of the user's clients that their seek has changed. */
void lobby_notify(const struct user *user);

/* A NULL challenger is the one who has waited longest. False if there is no such challenge. */
bool lobby_decline(struct lobby *lobby, struct player *player, const struct player *challenger);
