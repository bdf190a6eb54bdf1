/* What the engine makes of one position. Like the engine, this does no I/O and has no clock. */
#pragma once

#include "common/engine/engine.h"

/* All is for the side whose stone is next. */
struct analysis {
    struct engine_line line; /* begins with the best move; a forced one mostly reaches the win */
    int score;               /* 200 stands for odds of e to 1 */
    /*
     * Proved: positive for a win and negative for a loss, within this many stones of both sides.
     * A shorter way may exist. 0 if neither is proved.
     */
    int forced_plies;
    bool is_drawn; /* proved, too */
    int depth;
    int64_t nodes;
};

/* With none of these it stops after a second or two. */
struct analysis_limits {
    int64_t max_nodes; /* 0 for no limit */
    int64_t max_ms;    /* counts only with elapsed_ms; may be ENGINE_NO_LIMIT */
    int threads;       /* as in engine_request */

    /* Each may be NULL, and is called on the caller's thread. */
    int64_t (*elapsed_ms)(void *context); /* since the call */
    bool (*should_stop)(void *context);
    void (*on_depth)(void *context, const struct analysis *so_far);
    void *context;
};

/*
 * The game must not be over. Returns sooner if the result is proved. The engine should serve
 * nothing but study; it keeps what it finds, so asking again about a position goes deeper.
 * In an opening this is the best stone for its side, not a balanced one, and nothing is proved.
 */
struct analysis analyse_position(struct engine *engine, const struct game *game,
                                 const struct analysis_limits *limits);

static inline struct cell analysis_best(const struct analysis *analysis)
{
    return analysis->line.cells[0];
}

static inline bool analysis_is_proved(const struct analysis *analysis)
{
    return analysis->forced_plies != 0 || analysis->is_drawn;
}

/* Sets the score to match. */
void analysis_set_forced(struct analysis *analysis, int plies);

/* Whether the opening still has a say in who plays where. */
bool is_in_opening(const struct game *game);
/* Whether `later` should replace `earlier`, of the same position. */
bool analysis_improves_on(const struct analysis *later, const struct analysis *earlier);

/* What the score promises, from 0 for a sure loss to 1 for a sure win. */
double analysis_chance(const struct analysis *analysis);

/* The most moves that the winner of a forced result needs. `game` is the position analysed. */
int analysis_moves_to_win(const struct analysis *analysis, const struct game *game);

/*
 * What playing `cell` in `game` is worth to its player, with a line that begins there. `after` is
 * the analysis of the position that follows, and is not read if the move ends the game.
 */
struct analysis analysis_of_move(const struct game *game, struct cell cell,
                                 const struct analysis *after);
