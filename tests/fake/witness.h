/* Reads what a client is sent, keeps its own copy of each game, and aborts if anything is amiss. */
#pragma once

#include "common/match/match.h"
#include "server/games/watch.h"
#include "tests/fake/world.h"

enum { WITNESS_GAMES = WATCHES_MAX + 1 };

struct witness {
    struct conn *conn;
    struct match games[WITNESS_GAMES]; /* those that it follows; the rest have id 0 */
    char seat_token[64];
    char account_token[64];
    char entry_token[64];
    int64_t replies;
    bool said_bye;
    bool has_followed;
    /* Each may be NULL. */
    void (*on_reply)(struct witness *witness, const struct line *line);
    void (*on_game)(const struct match *match);
};

/* Takes in the new lines, and checks that each game that it follows is as the server has it. */
void witness_listen(struct witness *witness);

/* The copy of the game in hand, or NULL. */
const struct match *witness_game(const struct witness *witness, enum seat *seat);

/* In everything but the clocks. */
bool matches_agree(const struct match *a, const struct match *b);

#define REQUIRE(condition) ((condition) ? (void)0 : witness_fail(#condition, __FILE__, __LINE__))
_Noreturn void witness_fail(const char *condition, const char *file, int line);
