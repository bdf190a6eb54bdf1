/* The words of the Gomocup protocol, from the manager's side. Nothing here does I/O. */
#pragma once

#include "client/bot/mind.h"
#include "common/base/text.h"
#include "common/engine/time_limits.h"

/* Whether the protocol has words for this game. */
bool dialect_can_express(struct variant variant, struct problem *problem);

/* The value of INFO rule. */
int dialect_rule_code(const struct rule *rule);

/* Column and row, from 0 at the top left. As an engine gave it, it may be off the board. */
struct point {
    int x;
    int y;
};

struct point dialect_point(const struct board *board, struct cell cell);

/* The values of the INFO keys of the same names. */
struct time_info {
    int64_t timeout_turn;
    int64_t time_left;
};

/* Less than there is, as engines overshoot. With no clock, `limits.move_ms` is told as it is. */
struct time_info dialect_time_info(struct time_limits limits, struct time_control time);

enum remark_kind {
    REMARK_CHATTER, /* MESSAGE and DEBUG */
    REMARK_OK,
    REMARK_ERROR,
    REMARK_UNKNOWN,
    REMARK_SUGGEST,
    REMARK_SWAP,
    REMARK_POINTS,
    REMARK_NONSENSE,
};

struct remark {
    enum remark_kind kind;
    int point_count;
    struct point points[ANSWER_MAX_ACTIONS];
};

struct remark dialect_read(const char *line);

/* Adds BOARD or SWAP2BOARD, its stones and DONE, as lines that end in LF. */
void dialect_write_board(struct text *out, const struct game *game);
void dialect_write_swap2(struct text *out, const struct game *game);

/* Whether SWAP2BOARD can ask for the next step of this match's opening. */
bool dialect_swap2_applies(const struct match *match);

/* What a remark of points or SWAP means, as the answer for the player on turn. */
struct answer dialect_interpret(const struct remark *remark, const struct match *match);
