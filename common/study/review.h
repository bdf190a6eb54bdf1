/*
 * A verdict on each move of a game, from an analysis of each position. Position N is the one
 * before the move with index N. The caller runs the searches, one at a time and wherever it likes:
 *
 *     for (struct review_job job; review_next_job(review, &job);)
 *         analyse job.game for job.effort times the usual time, and review_store() that
 */
#pragma once

#include "common/study/analysis.h"

enum verdict {
    VERDICT_BEST,    /* the engine's choice, or proved to be as good */
    VERDICT_GOOD,    /* costs little */
    VERDICT_MISTAKE, /* costs much, as the engine estimates, or ends a nearly lost game */
    VERDICT_BLUNDER, /* proved to lose where the engine's choice isn't, or to draw a proved win */
};

struct move_review {
    enum verdict verdict;
    bool misses_win; /* a win was proved before it and is not after, or was there at once */
    bool loses;      /* with it the mover's loss is proved, and before it it wasn't */
};

/* Whether a review should draw the eye to it. */
static inline bool move_is_marked(struct move_review move)
{
    return move.verdict >= VERDICT_MISTAKE || move.misses_win;
}

struct review_job {
    int position;
    int effort; /* times the usual time: a move gets a longer look before it is blamed */
    struct game game;
};

struct review;

/* Copies the game. */
struct review *review_new(const struct game *game);
void review_free(struct review *review);

/* Each move has a position before it, and a game that is still open has one more. */
int review_position_count(const struct review *review);

/* The game as it stood there. */
struct game review_game_at(const struct review *review, int position);

/* The position that this game has reached, or -1 if it is none of the review's. */
int review_find(const struct review *review, const struct game *game);

/* False when all is done. Until it is stored, the same job comes again. */
bool review_next_job(const struct review *review, struct review_job *job);
void review_store(struct review *review, const struct review_job *job,
                  const struct analysis *analysis);

/* Adds what some other search found about a position, if that is more than is known. */
void review_improve(struct review *review, int position, const struct analysis *analysis);

/* Takes over what another review knows of the positions that they share. */
void review_inherit(struct review *review, const struct review *other);

/* From 0 to 100, which means done. */
int review_progress(const struct review *review);

/* NULL until that position has been searched. Its best move is "the better one". */
const struct analysis *review_position(const struct review *review, int position);

/* False until the move with this index has a verdict. */
bool review_move(const struct review *review, int index, struct move_review *move);

/* The index of the move since which the loser's loss has been proved, or -1. */
int review_losing_move(const struct review *review);

/* For the graph: o's chance from 0 to 1 after this many moves, up to all. False if not known. */
bool review_chance(const struct review *review, int move_count, double *chance);

/* "best", "good", "mistake" or "blunder". */
const char *verdict_name(enum verdict verdict);
