/*
 * Games on any of the servers, in each one's own protocol. Every client checks that it is sent
 * each move of its game once, in order, with the right number and cell.
 */
#pragma once

#include "common/rules/board.h"
#include "tools/bench/pool.h"

/* Nobody wins on the way to a full board. */
enum { SCRIPT_BOARD = 16, SCRIPT_MOVES = SCRIPT_BOARD * SCRIPT_BOARD };

/* Moves are numbered from 1. */
struct cell scripted_cell(int number);

/* What one client knows of its game. */
struct view {
    int64_t game_id; /* inarowd's, like the token */
    char token[64];
    int seen;
    bool is_swapped;     /* by the lot of a rated game */
    int64_t last_record; /* in which a move came */
};

/* Clients 2g and 2g + 1 play o and x in game g, unless swapped. The watchers follow them all. */
struct games {
    struct pool pool;
    int count;
    int first_room;    /* so that later games on the same server can have new rooms and names */
    const char *clock; /* inarowd's term, or NULL */
    int rated_count;   /* the first games, which need a clock and archive_make_accounts() */
    struct view *views;
    int64_t delivered, undelivered;
    int64_t shared; /* deliveries that came in one TLS record with the move before */
    int last_move;  /* players answer at once, up to this move */

    /* If set, told when a move reaches the player who must answer it. */
    void (*on_turn)(struct games *games, const struct client *client);

    /* If set, told of each line that is neither a move nor a start. */
    void (*on_other_line)(struct games *games, const struct client *client, const char *line);
};

/* The struct must not move. There may be watchers only if there is one game. */
void games_open(struct games *games, const struct subject *server, int count, int watchers);
void games_close(struct games *games);

/* Connects everyone, and waits until every game has begun. */
void games_seat(struct games *games);

/* Sends one move, whose predecessor must have reached the player. */
void games_send(struct games *games, int game, int number);

/* Waits until every move that was sent has reached everyone. */
void games_settle(struct games *games);

/* Plays that many more moves in every game, at full speed. */
void games_play(struct games *games, int moves);

/* How the server's first line starts, for a client that says nothing. */
const char *greeting_of(enum server_kind kind);
