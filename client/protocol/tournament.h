/* The protocol's own part in a tournament. For this folder only. */
#pragma once

#include "client/protocol/protocol.h"

/* Joins and follows the model's tournaments, unless this connection does so already. */
void send_entry(struct protocol *protocol);
void send_follow(struct protocol *protocol);

/* False if the line is about no tournament. */
bool tournament_read_line(struct protocol *protocol, const struct line *line);

/* The reply to a command about one. */
void tournament_accepted(struct protocol *protocol, enum command command, const struct line *line);

/* The model has a live game of a tournament. */
void tournament_game_began(struct protocol *protocol);
