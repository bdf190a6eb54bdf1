/* Starting a game. Its users are "joining" until the start is committed, and then seated. */
#pragma once

#include "server/games/table.h"

/* A user, or else the computer at some level. */
struct entrant {
    struct user *user;
    uint8_t bot_level;
};

/*
 * `entrants` are by seat. A user with no client that is free to play starts as gone: an account
 * finds the seat by signing in, but a guest has missed the token, and never will. The request,
 * which may be NULL, is done once the game is announced or has failed. Returns its number. Its
 * start is the latest job that the store was given, so another can share its fate.
 */
int64_t start_game(struct tables *tables, const struct terms *terms, const char *room,
                   const struct entrant entrants[2], struct request *request);

/* For a game that players ask for: whether every observer lets this one ask, or agree. */
bool start_admit(const struct tables *tables, const struct applicant *applicant,
                 struct refusal *refusal);

/* For the same games: swaps the entrants if an observer wants that. */
void start_arrange(const struct tables *tables, const struct terms *terms,
                   struct entrant entrants[2]);

/* For a rematch or a restart: whether both are there, and able to play. `asker` may be NULL. */
bool start_check_next(const struct table *table, const struct player *asker,
                      struct refusal *refusal);

void start_next(struct table *table, enum next_game next_game, struct request *request);
