/* The player's attempt at one puzzle, with the computer defending. Both front ends use this. */
#pragma once

#include "client/engine/study_runner.h"
#include "client/model/model.h"
#include "client/saved/puzzles.h"

enum attempt_state {
    ATTEMPT_SOLVING,
    ATTEMPT_WAITING, /* for the engine */
    ATTEMPT_WRONG,   /* the board shows the move and its defence, until that is taken back */
    ATTEMPT_SOLVED,
};

struct attempt {
    struct puzzle_entry *entry; /* borrowed; its progress is stored as it changes */
    enum attempt_state state;
    struct game game;
    int right_moves;           /* how many moves of the game stand */
    int moves_left;            /* at most, for the player */
    bool has_had_help;         /* a hint, the answer, or a second try */
    bool wants_whole_answer;   /* and not its first move alone */
    struct engine_line answer; /* as much as was asked for; mostly empty */
    struct note notice;
    struct study_runner *runner;
};

void attempt_open(struct attempt *attempt, struct event_base *base, struct puzzle_entry *entry);
void attempt_close(struct attempt *attempt);

/* Each first takes back a wrong move. What comes of it is in the notice, once the wait is over. */
void attempt_move(struct attempt *attempt, struct cell cell);
void attempt_ask(struct attempt *attempt, bool wants_whole_answer);

void attempt_take_back(struct attempt *attempt);
void attempt_restart(struct attempt *attempt);

/* "o to play and win by force. 3 moves will do." */
void describe_task(struct text *out, const struct attempt *attempt);

/* "gomoku, o wins in 3" */
void describe_puzzle(struct text *out, const struct puzzle *puzzle);
