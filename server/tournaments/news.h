/*
 * Telling a tournament's players, organiser and followers. A follower who is behind with its
 * reading, or whose address has used its allowance, is spared lines, and gets `changed` later.
 */
#pragma once

#include "server/tournaments/tournament.h"

enum { FOLLOWS_MAX = 16 };

/* Each is in its tournament's list and in its player's. */
struct follow {
    struct tournament *tournament;
    struct player *player;
    bool is_behind; /* a `changed` is owed */
    struct follow *prev, *next;
    struct follow *next_of_player;
};

/* False if they follow too many already. One that is over says so at once. */
bool follow_add(struct player *player, struct tournament *tournament);

/* With 0, of every tournament. */
void follow_remove(struct player *player, int64_t id);

bool follows_unfinished(const struct player *player);

void news_init(struct tournament *tournament);

/* Each of these is for something that is committed. */
void news_of_change(struct tournament *tournament);
void news_of_round(const struct tournament *tournament);
void news_of_end(const struct tournament *tournament);
void news_of_dropping(const struct tournament *tournament, const struct user *user,
                      const char *reason);

/* To the two players of a pairing that was forfeited. */
void news_of_forfeit(const struct tournament *tournament, const struct pairing *pairing);

/* Of one of its games starting or ending. */
void news_of_game(struct tournament *tournament, const struct table *table);

/* Lets the user's `wait` look again. */
void news_wake(const struct user *user);
