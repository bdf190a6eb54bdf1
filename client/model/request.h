/* The game that a player asks for. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"

struct game_request {
    struct asked_terms asked;
    char opponent[NAME_SIZE]; /* of vs=; empty for anyone */
};

/* Adds a rule or a TERM=VALUE. */
bool game_request_add(struct game_request *request, const char *word, struct problem *problem);

/* Whether a server could grant it, with a friend's terms if it names a room or a player. */
bool game_request_check(const struct game_request *request, struct problem *problem);

/* Writes the `play` command, without its end. */
void game_request_write(struct text *out, const struct game_request *request);

/* "gomoku, 5+3, as x, in room club" */
void describe_request(struct text *out, const struct game_request *request);
