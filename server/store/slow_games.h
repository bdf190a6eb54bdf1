/*
 * The SQL of unfinished slow games. Each is one row of `slow_games`, which a step rewrites: they
 * move too seldom to need the journal, and start-up reads none of them. For the store's thread.
 */
#pragma once

#include "server/store/game_row.h"

/* Whether a row waits for the account ?1, and its days off hold it. */
#define SLOW_GAME_IS_HELD                                                                          \
    "days_off AND (player1 = '#' || ?1 AND mover = 0 OR player2 = '#' || ?1 AND mover = 1)"

/* These four are for games.c. */
void slow_game_insert(struct db *db, const struct game_row *row, const struct match *match);
bool slow_game_find_row(struct db *db, int64_t id, struct game_row *row);
void slow_game_delete(struct db *db, int64_t id);
bool slow_game_load(struct db *db, int64_t id, struct stored_game *game);

void slow_game_update(struct db *db, const struct stored_game *game);

/* These load up to `limit` games, and return how many. They pass over bad rows. */
size_t slow_games_load_due(struct db *db, int64_t now_ms, struct stored_game *games, size_t limit);

/* Those that wait for the account, and that its days off hold. */
size_t slow_games_load_held(struct db *db, int64_t account, struct stored_game *games,
                            size_t limit);

/* Those of a tournament whose pairings have been decided without them. */
size_t slow_games_load_decided(struct db *db, int64_t tournament, struct stored_game *games,
                               size_t limit);

/* The first deadline after that time, or NEVER. */
int64_t slow_games_next_deadline(struct db *db, int64_t after_ms);

int64_t slow_games_count(struct db *db, int64_t account);

/* A game as one of its players sees it in a list. */
struct slow_summary {
    struct game_summary game;
    enum seat seat;
    bool is_their_turn;
    int64_t deadline_ms;
    enum offer offer; /* the opponent's */
    int unread;
};

/* Those that wait for the account come first, each lot by deadline. The caller frees them. */
struct slow_summary *slow_games_list(struct db *db, int64_t account, size_t *count);
