/* A game's row, for the files that hold the SQL of games. */
#pragma once

#include "server/store/games.h"
#include "server/store/snapshot.h"

/* A game, and those of its parts that are stored in another form than they have in memory. */
struct game_row {
    int64_t id;
    const char *terms;
    char names[2][NAME_SIZE];
    struct game_info info;
    struct snapshot snapshot;
    const char *result;
    const char *reason;
    struct standing standing;
    int32_t provisional; /* a bit for each seat */
    uint8_t mover;       /* these two are for a slow game: the seat whose deadline it is */
    uint8_t allows_days_off;
};

#define GAME(name, field) COLUMN(name, struct game_row, field)

/* What is known at the start. A game takes these along from `open_games` to `games`. */
/* clang-format off */
#define START_COLUMNS                                   \
    GAME("id", id),                                     \
    GAME("terms", terms),                               \
    GAME("room", info.room),                            \
    GAME("started", info.started_s),                    \
    GAME("name1", names[SEAT_FIRST]),                   \
    GAME("player1", info.player_keys[SEAT_FIRST]),          \
    GAME("token1", info.tokens[SEAT_FIRST].bytes),      \
    GAME("bot1", info.bot_levels[SEAT_FIRST]),          \
    GAME("name2", names[SEAT_SECOND]),                  \
    GAME("player2", info.player_keys[SEAT_SECOND]),         \
    GAME("token2", info.tokens[SEAT_SECOND].bytes),     \
    GAME("bot2", info.bot_levels[SEAT_SECOND])
/* clang-format on */

/* If it finds one, the caller frees the row's info. */
bool game_row_find(struct db *db, const struct layout *layout, int64_t id, struct game_row *row);

/* The game as it started. It takes over the row's info, or frees that if the row is bad. */
bool game_row_start(struct game_row *row, struct stored_game *game);

/* Likewise frees the row's info. */
bool game_row_summarise(struct game_row *row, struct game_summary *summary);
