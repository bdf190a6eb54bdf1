/* The words of the Gomocup protocol, from the manager's side. Nothing here does I/O. */
#pragma once

#include "client/bot/bot_engine.h"
#include "common/base/text.h"
#include "common/engine/time_limits.h"
#include "common/wire/gomocup.h"

/* Whether the protocol has words for this game. */
bool gomocup_can_express(struct variant variant, const struct opening *opening,
                         struct problem *problem);

/* The values of the INFO keys of the same names. */
struct time_info {
    int64_t timeout_turn;
    int64_t time_left;
};

/* Less than there is, as engines overshoot. With no clock, `limits.move_ms` is told as it is. */
struct time_info gomocup_time_info(struct time_limits limits, struct time_control time);

enum gomocup_reply_kind {
    REPLY_MESSAGE, /* MESSAGE and DEBUG */
    REPLY_OK,
    REPLY_ERROR,
    REPLY_UNKNOWN,
    REPLY_SUGGEST,
    REPLY_SWAP,
    REPLY_POINTS,
    REPLY_OTHER,
};

struct gomocup_reply {
    enum gomocup_reply_kind kind;
    int point_count;
    struct gomocup_point points[ANSWER_MAX_ACTIONS];
};

struct gomocup_reply gomocup_read_reply(const char *line);

/* Adds BOARD or SWAP2BOARD, its stones and DONE, as lines that end in LF. */
void gomocup_write_board(struct text *out, const struct game *game);
void gomocup_write_swap2(struct text *out, const struct game *game, bool with_owners);

/* Whether SWAP2BOARD can ask for the next step of this match's opening. */
bool gomocup_swap2_applies(const struct match *match);

/* What a reply of points or SWAP means, as the answer for the player on turn. */
struct answer gomocup_interpret(const struct gomocup_reply *reply, const struct match *match);
