/* The SQL of games: `open_games`, `parked` and `games`. For the store's thread. */
#pragma once

#include "server/store/game_row.h"

/* Both of these set the match's standing. The second also counts the result. */
void game_store_start(struct db *db, struct stored_game *game);
void game_store_end(struct db *db, struct stored_game *game);

/* Stores an unfinished game's whole snapshot, which stands in for its journal until unparked. */
void game_park(struct db *db, int64_t id, const struct snapshot *snapshot);
void game_unpark(struct db *db, int64_t id);

/* Finds a finished, parked or slow game; the caller frees its info. A bad row fails the job. */
bool game_load(struct db *db, int64_t id, struct stored_game *game);

/* An account's parked game. This and the next pass over bad rows. */
bool game_load_parked_of(struct db *db, int64_t account, struct stored_game *game);

/* Up to `limit` parked games that were adjourned by then. Returns how many. */
size_t games_load_parked_before(struct db *db, int64_t adjourned_s, struct stored_game *games,
                                size_t limit);

/*
 * The unfinished games that aren't parked, as they started, oldest first. The caller frees them.
 * One whose row is bad has only its id, and no room.
 */
struct stored_game *games_load_open(struct db *db, size_t *count);

/* A finished game. Scores and ratings keep what it added to them. */
void game_delete(struct db *db, int64_t id);

/* About how much room it takes once it is finished. Any thread may ask. */
int64_t game_stored_bytes(const struct match *match, const struct game_info *info);

/* The highest number that any game has had. */
int64_t games_last_id(struct db *db);

/* The name on the token's seat, if the game is unfinished and the token isn't revoked. */
bool game_find_seat_name(struct db *db, int64_t id, const struct token_hash *token,
                         char name[NAME_SIZE]);

/* False for a bad row. It replays only the opening, as everyone's moves wait while the store is
 * busy. */
bool game_load_summary(struct db *db, int64_t id, struct game_summary *summary);
