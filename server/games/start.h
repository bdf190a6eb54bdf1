/* Starting a game. Its users are "joining" until the start is committed, and then seated. */
#pragma once

#include "server/games/table.h"

/* A user, or else the computer at some level. */
struct entrant {
    struct user *user;
    uint8_t bot_level;
};

/*
 * `entrants` are by seat, and needn't be connected: a user with no client that is free to play
 * starts as gone. The request, which may be NULL, is done once the game is announced or has failed.
 */
void start_game(struct tables *tables, const struct terms *terms, const char *room,
                const struct entrant entrants[2], struct request *request);

/* For a rematch or a restart: whether both players are there, and able to play another game. */
bool start_check_next(const struct table *table, struct refusal *refusal);

void start_next(struct table *table, enum next_game next_game, struct request *request);
