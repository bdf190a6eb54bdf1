/*
 * How a game in memory is kept on disk. The floors above say what has happened to it; the journal,
 * its checkpoints and parking are this file's business, and so is whether a commit is in flight.
 * Every job works on a copy, so the store's thread never reads a live game.
 */
#pragma once

#include "server/loop/later.h"
#include "server/store/store.h"
#include "server/store/stored_game.h"

struct saved_games;
struct saved_game;
struct slow_clock;

/* `max_deserted` is for saved_game_set_deserted(). */
struct saved_games *saved_games_new(struct store *store, struct slow_clock *slow_clock,
                                    int64_t max_deserted);
void saved_games_free(struct saved_games *all);

/* At start-up, with the database to itself: hands over each unfinished game that isn't parked. */
void saved_games_recover(struct saved_games *all, struct db *db,
                         void (*found)(struct stored_game *game, void *context), void *context);

/* For a game from the disk: whether it has stood through a restart, or was only parked. */
bool saved_games_restarted_since(const struct saved_games *all, int64_t id, int64_t adjourned_s);

/* The server is stopping: stores how far each running clock has got. */
void saved_games_stop(struct saved_games *all);

int64_t saved_games_next_id(struct saved_games *all);

/* Where a game comes from. A slow game that is read from the disk counts as parked. */
enum saved_source { SAVED_NOT_YET, SAVED_AT_START_UP, SAVED_PARKED, SAVED_FINISHED };

/* `owner` is scheduled whenever a commit of the game ends, or the game falls behind. */
struct saved_game *saved_game_new(struct saved_games *all, const struct stored_game *game,
                                  enum saved_source source, struct later *owner);

/* No commit of it may be in flight. */
void saved_game_free(struct saved_game *saved);

/* While a commit is in flight, nothing below may start another for this game. */
bool saved_game_is_busy(const struct saved_game *saved);

/* The caller's side of a commit. It must stay in memory until it is done. */
struct commit {
    /* If the game ends, this runs in that transaction, on the store's thread. May be NULL. */
    void (*store_with_end)(const struct commit *commit, struct db *db,
                           const struct stored_game *game);
    void (*done)(struct commit *commit, bool succeeded);
    struct standing standing; /* set for `done`, after a start or an end */
};

/*
 * `previous`, which may be NULL, is busy too until this is done. If it has a commit in flight, that
 * must be the latest job that the store was given, and the two succeed or fail together.
 */
void saved_game_start(struct saved_game *saved, const struct match *match,
                      const struct game_info *info, struct saved_game *previous,
                      struct commit *commit);

/* Stores the game as one step will leave it, finished or not. */
void saved_game_update(struct saved_game *saved, const struct match *match,
                       const struct game_info *info, struct commit *commit);

/* Whether an unfinished game should be updated although nobody has acted. */
bool saved_game_is_behind(const struct saved_game *saved, const struct match *match,
                          const struct game_info *info);

/* Deserted games that count together, beside the limit on all of them. */
struct deserted_share {
    int count;
    int max;
};

/*
 * An adjourned game with nobody at it is deserted. So that those can't fill the memory, each one
 * beyond a limit is parked: kept on disk alone, until someone asks for it. Returns true when that
 * is done, and the game should be freed; until then it may be busy. `share` may be NULL, and must
 * last until this is next called, or the game ends.
 */
bool saved_game_set_deserted(struct saved_game *saved, bool deserted, struct deserted_share *share,
                             const struct match *match, const struct game_info *info);
