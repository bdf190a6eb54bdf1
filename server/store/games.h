/* Stored games. A game is its terms and its moves; the board comes from replaying them. */
#pragma once

#include "common/match/match.h"
#include "server/store/accounts.h"

struct db;
struct journal_entry;

/* What the server knows of a game, and its players aren't sent. Owns its strings. */
struct booking {
    char *room; /* "" for none */
    int64_t started_s;
    int64_t ended_s;
    int64_t adjourned_s; /* since when, or 0 */
    char *players[2];    /* player keys */
    struct token_hash tokens[2];
    uint8_t bot_levels[2]; /* 0 for a person */
};

void booking_free(struct booking *booking);

struct stored_game {
    struct match match;
    struct booking booking;
};

/* Both of these set the match's standing. */
void game_store_start(struct db *db, struct match *match, const struct booking *booking);
void game_store_end(struct db *db, struct match *match, const struct booking *booking);

/* Stores an unfinished game's whole position, which stands in for its journal until unparked. */
void game_park(struct db *db, const struct journal_entry *position);
void game_unpark(struct db *db, int64_t id);

/* Finds a game that is finished or parked. If it does, the caller frees the booking. */
bool game_load(struct db *db, int64_t id, struct stored_game *game);

/* Likewise, an account's parked game. */
bool game_load_parked_of(struct db *db, int64_t account, struct stored_game *game);

/* Up to `limit` parked games that were adjourned by then. Returns how many. */
size_t games_load_parked_before(struct db *db, int64_t adjourned_s, struct stored_game *games,
                                size_t limit);

/* The name on the token's seat, if the game is unfinished and the token isn't revoked. */
bool game_find_seat_name(struct db *db, int64_t id, const struct token_hash *token,
                         char name[NAME_SIZE]);

/* Where the numbering goes on from. */
struct counters {
    int64_t last_game;
    int64_t last_guest;
    int64_t first_entry; /* of the journal */
    int64_t last_entry;
};

/* Hands over each unfinished game that isn't parked, oldest first, with its booking to keep. */
void games_load_open(struct db *db, int64_t now_s, struct counters *counters,
                     void (*found)(struct stored_game *game, void *context), void *context);

void counters_store_last_guest(struct db *db, int64_t last_guest);

/* Which of a player's finished games to list. */
struct history_query {
    const char *player;
    const char *room;    /* that room's games; "" for those in none */
    bool with_all_rooms; /* those in none, and those in every room */
    int64_t before;
    int limit;
};

/* A finished game, as far as it can be told without replaying it. */
struct past_game {
    int64_t id;
    struct terms terms;
    const char *names[2]; /* by side */
    int move_count;
    enum result result;
    enum reason reason;
    int64_t ended_s;
};

/* Newest first. It replays nothing, as everyone's moves wait while the store is busy. */
void history_list(struct db *db, const struct history_query *query,
                  void (*found)(const struct past_game *game, void *context), void *context);
