/* Starting a game. Its players are `joining` until the start is committed, and then seated. */
#pragma once

#include "server/play/table.h"

/* A person, or the computer at some level. */
struct entrant {
    struct player *player;
    uint8_t bot_level;
};

/* `entrants` are by seat. The request is done once the game has been announced, or has failed. */
void start_game(struct hall *hall, const struct terms *terms, const char *room,
                const struct entrant entrants[2], struct request *request);

/* Whether both players of this table are there, and able to play another such game. */
bool start_check_sequel(const struct table *table, struct refusal *refusal);
void start_sequel(struct table *table, enum next_game next_game, struct request *request);
