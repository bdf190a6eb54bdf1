/* A game's row, and how a game is made from it, whichever table it is in. */
#pragma once

#include "server/store/snapshot.h"
#include "server/store/stored_game.h"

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

#define GAME_COLUMN(name, field) COLUMN(name, struct game_row, field)

/* What is known at the start. A game takes these along from `open_games` to `games`. */
/* clang-format off */
#define START_COLUMNS                                           \
    GAME_COLUMN("id", id),                                      \
    GAME_COLUMN("terms", terms),                                \
    GAME_COLUMN("room", info.room),                             \
    GAME_COLUMN("started", info.started_s),                     \
    GAME_COLUMN("name1", names[SEAT_FIRST]),                    \
    GAME_COLUMN("player1", info.player_keys[SEAT_FIRST]),       \
    GAME_COLUMN("token1", info.tokens[SEAT_FIRST].bytes),       \
    GAME_COLUMN("bot1", info.bot_levels[SEAT_FIRST]),           \
    GAME_COLUMN("name2", names[SEAT_SECOND]),                   \
    GAME_COLUMN("player2", info.player_keys[SEAT_SECOND]),      \
    GAME_COLUMN("token2", info.tokens[SEAT_SECOND].bytes),      \
    GAME_COLUMN("bot2", info.bot_levels[SEAT_SECOND])
/* clang-format on */

/* If it finds one, the caller frees the row's info. */
bool game_row_find(struct db *db, const struct layout *layout, int64_t id, struct game_row *row);

/* The game as it started. It takes over the row's info, or frees that if the row is bad. */
bool game_row_start(struct game_row *row, struct stored_game *game);

/* Takes a game that is as it started to the snapshot, if any. On failure it frees the info. */
bool game_continue(struct db *db, struct stored_game *game, const struct snapshot *snapshot,
                   int64_t now_s);

/* Reads a column of terms. */
bool stored_terms_read(const char *stored, struct terms *terms);

/* A game, as far as a list shows it. */
struct game_summary {
    int64_t id;
    struct terms terms;
    char names[2][NAME_SIZE]; /* by side */
    enum seat seat_of_o;
    int move_count;
    enum result result;
    enum reason reason;
    int64_t ended_s;
};

/* It frees the row's info. */
bool game_row_summarise(struct game_row *row, struct game_summary *summary);
