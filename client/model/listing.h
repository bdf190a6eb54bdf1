/* One of the server's lists, ready to be shown. */
#pragma once

#include <time.h>

#include "common/match/match.h"
#include "common/wire/line.h"

/* A server that never stops listing can't use up our memory. */
enum { LISTING_MAX_ITEMS = 2000, LISTING_PAGE_ITEMS = 100 };

enum list_kind {
    LIST_NONE,
    LIST_SEEKS,
    LIST_GAMES,
    LIST_PLAYERS,
    LIST_TOP,
    LIST_HISTORY,
    LIST_SCORE,
    LIST_MINE,
    LIST_TOURNAMENTS,
    LIST_STANDINGS,
    LIST_PAIRINGS,
};

/* The command that fetches the list, and the other way round. */
const char *list_verb(enum list_kind kind);
enum list_kind list_kind_of(const char *verb);

struct list_item {
    char name[NAME_SIZE];     /* the player that it is about, if any */
    int64_t game;             /* likewise, or 0 */
    int64_t tournament;       /* likewise */
    int pairing;              /* its place in the model's tournament, if it is one */
    int64_t stored_offer;     /* its id, if it is an offer of a slow game */
    struct asked_terms asked; /* what takes that offer, or a tournament's terms */
    bool is_challenge;
    bool is_rated;
    bool is_yours;
    bool is_your_turn;
    char title[NAME_SIZE];
    char detail[NAME_SIZE];
};

struct listing {
    enum list_kind kind;
    int count;
    struct list_item *items;
    const struct rule *rule; /* of a leaderboard, if the server said */
    char more[128];          /* the cursor of the next page; empty if there is none */
};

/* Adds an `item` line. Not if it is of a kind that we don't know, or one too many. */
void listing_add(struct listing *listing, const struct line *line);

/* Adds an item, for the caller to fill in. */
struct list_item *listing_grow(struct listing *listing);

/* Adds a game of this machine's, as "ann - bob" and "STATE, TERMS, DATE". */
void listing_add_match(struct listing *listing, int64_t number, const struct match *match,
                       const char *state, time_t when);

/* Moves the items of `page` to the end of `listing`, which also takes its kind and cursor. */
void listing_append(struct listing *listing, struct listing *page);
void listing_clear(struct listing *listing);
