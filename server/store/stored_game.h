/* A game as the server knows it: the match that its players see, and what they aren't sent. */
#pragma once

#include "common/match/match.h"
#include "server/store/accounts.h"

/* Arrays are by seat. It owns its strings, so the two functions below must know each. */
struct game_info {
    char *room; /* "" for none */
    int64_t started_s;
    int64_t ended_s;
    int64_t adjourned_s;  /* since when, or 0 */
    int64_t deadline_ms;  /* of a slow game, on its way to or from the disk; see slow_clock.h */
    char *player_keys[2]; /* see accounts.h */
    struct token_hash tokens[2];
    uint8_t bot_levels[2]; /* enum level */
};

struct stored_game {
    struct match match;
    struct game_info info;
};

struct game_info game_info_copy(const struct game_info *info);

/* Leaves it all zero, which may be freed again. */
void game_info_free(struct game_info *info);

/* SEAT_NONE unless that account plays in the game. */
enum seat game_info_seat_of(const struct game_info *info, int64_t account);

static inline const char *const *game_info_players(const struct game_info *info)
{
    return (const char *const *)info->player_keys;
}
