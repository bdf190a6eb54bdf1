/* The game that a player asks for, and the name that they ask for it under. */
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

/* The login name, made into a valid player's name. */
void login_name(char name[NAME_SIZE]);

/* What to try when `wanted` is taken: ann2 for number 2, and so on, shortened to fit. */
void name_variant(const char *wanted, int number, char name[NAME_SIZE]);
