/* "Win by force": a position with a proved win, and the judging of each move of an attempt. */
#pragma once

#include "common/base/text.h"
#include "common/study/review.h"

struct puzzle {
    struct game game; /* set up, with no moves yet; the solver's stone is next */
    int moves;        /* the solver wins within so many */
};

/* Takes the position from a game that is at the start of a turn. The caller sets `moves`. */
void puzzle_set_up(struct puzzle *puzzle, const struct game *game);

/* The same for the same position, in every release. */
struct puzzle_id {
    char text[sizeof "0123456789abcdef"];
};

struct puzzle_id puzzle_id(const struct puzzle *puzzle);

/* One line without its end: "rule=gomoku size=15x15 k=5 next=o o=h8,h9 x=g7,g8 moves=3". */
void puzzle_write(struct text *out, const struct puzzle *puzzle);
bool puzzle_parse(const char *text, struct puzzle *puzzle);

/* The puzzles from the engine's own games, the easiest first. */
int puzzle_set_count(void);
void puzzle_set_get(int index, struct puzzle *puzzle);

/* The position before the move with this index, if that move missed a win of up to ten moves. */
bool puzzle_from_review(const struct review *review, int index, struct puzzle *puzzle);

enum puzzle_outcome {
    PUZZLE_SOLVED,   /* the move wins the game */
    PUZZLE_RIGHT,    /* the win is still proved */
    PUZZLE_REFUTED,  /* it is proved to be gone */
    PUZZLE_UNPROVED, /* the engine finds a defence, and no win against it */
};

struct puzzle_judgement {
    enum puzzle_outcome outcome;
    struct engine_line defence; /* the defender's whole turn, if it is theirs and they have one */
    int moves_left;             /* for the solver at most, if the move is right */
};

/* Limits for puzzle_judge() that give the same answer on every machine. */
enum { PUZZLE_NODES = 1500000 };

/*
 * Judges the solver's legal move `cell` in `game`, which is the puzzle's or follows from it. It
 * takes a moment if the move is right, and up to the limits if not.
 */
struct puzzle_judgement puzzle_judge(struct engine *engine, const struct game *game,
                                     struct cell cell, const struct analysis_limits *limits);
