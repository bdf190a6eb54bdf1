/*
 * The computer player, for every rule, size and opening. It does no I/O and has no clock of its
 * own. An engine serves one thread at a time, and any number of games in turn.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/match/level.h"
#include "common/rules/game.h"

#define ENGINE_MAX_LEVEL LEVEL_5
#define ENGINE_MAX_THREADS 16

/* For a thread that searches. It needs 2 MiB, and the default is 128 KiB with some C libraries. */
enum { ENGINE_STACK_BYTES = 8 * 1024 * 1024 };

/* For each thread beyond the caller's, on top of what engine_new() is allowed. */
enum { ENGINE_BYTES_PER_THREAD = 4 * 1024 * 1024 };

/* Scores beyond this, either way, are forced results. */
enum { ENGINE_MAX_ESTIMATE = 20000 };

enum { ENGINE_MAX_LINE = 64 };

/* Stones in the order of play. */
struct engine_line {
    int count;
    struct cell cells[ENGINE_MAX_LINE];
};

struct engine_decision;

struct engine_request {
    const struct game *game; /* not over */
    enum level level;

    /*
     * Levels below 5 count nodes, not time, so the same position and seed give the same decision
     * unless a limit below cuts them short. Level 5 also draws on its earlier searches: it repeats
     * when max_nodes is its only limit, from a new engine or after engine_forget().
     */
    uint64_t seed;

    int64_t budget_ms; /* the most that elapsed_ms may reach, but for the reserve; 0 is "at once" */
    /* More time, for when the score falls or the best move changes. With any, it also saves some.
     */
    int64_t reserve_ms;
    int64_t max_nodes; /* 0 for no limit; level 5 sets its own if nothing else would stop it */
    /* With the caller's; 0 is 1. Others help only level 5, at five in a row, with no max_nodes. */
    int threads;

    /*
     * Looks for the best stone, even in an opening, and thinks on where a player would move. It
     * announces a forced result only once it has tried even the moves that play leaves out, so
     * after play, call engine_forget() first.
     */
    bool is_analysis;
    void (*on_depth)(void *context, const struct engine_decision *so_far); /* may be NULL */

    /* Each may be NULL, and is called about every millisecond, on the caller's thread. */
    int64_t (*elapsed_ms)(void *context); /* since the request; without it there is no budget */
    bool (*should_stop)(void *context);   /* true to get the best decision so far */
    void *context;
};

struct engine_decision {
    enum act_kind act; /* ACT_STONE for a pick too, and ACT_PROPOSAL for all of a proposal */
    struct cell cell;  /* one stone, also where a turn has two: ask again for the second */
    enum choice choice;
    int declared;
    struct proposal proposal;

    /* For the side whose stone is next. About 200 is a clear edge. */
    int score;
    /*
     * Positive if that side has a forced win, negative if a forced loss, else 0: the number of
     * stones, both sides', up to and with the winning one. A shorter way may exist.
     */
    int forced_plies;
    bool is_drawn;           /* it is proved that neither side can force a win */
    struct engine_line line; /* the play that it expects, from `cell` on; may be empty */
    int depth;
    int64_t nodes;
};

struct engine;

/* Uses at most about `memory_bytes`, but needs 4 MiB. 0 is the default, which is under 64 MiB. */
struct engine *engine_new(size_t memory_bytes);
void engine_free(struct engine *engine);

/* Drops what earlier searches found. Never needed for correct play. */
void engine_forget(struct engine *engine);

/* Always legal, and never a foul, however soon it is stopped. A forced move comes at once. */
struct engine_decision engine_decide(struct engine *engine, const struct engine_request *request);

/* False if only fouls are left, or an opening wants something else first. */
bool has_legal_stone(const struct game *game);

/* Carries a decision out in the game that it is for. False if the rules refuse it. */
bool engine_decision_play(const struct engine_decision *decision, struct game *game);

#define ENGINE_NO_LIMIT INT64_MAX

struct engine_clock {
    int64_t left_ms; /* on the player's clock, or ENGINE_NO_LIMIT */
    int64_t increment_ms;
    int64_t per_move_ms; /* or ENGINE_NO_LIMIT */
    int move_count;      /* stones on the board */
};

/* A budget_ms that keeps clear of both limits. With neither, it is a few seconds. */
int64_t engine_budget_ms(struct engine_clock clock);

/* The reserve_ms to go with it: none, unless time that is saved now can be used later. */
int64_t engine_reserve_ms(struct engine_clock clock);
