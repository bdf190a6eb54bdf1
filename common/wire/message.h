/*
 * The lines that carry a match from the server to its clients: one writer and one reader for each.
 * Writers add a line without its end, so that the server can append what is for one reader alone.
 */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"
#include "common/wire/line.h"

/* `you` is SEAT_NONE for someone who isn't playing. */
void message_write_start(struct text *out, const struct match *match, enum seat you);
void message_write_state(struct text *out, const struct match *match, enum seat you,
                         int64_t now_ms);
void message_write_turn(struct text *out, const struct match *match);
void message_write_board(struct text *out, const struct match *match);
void message_write_over(struct text *out, const struct match *match);

/* The match is as the event left it. */
void message_write_event(struct text *out, const struct match *match,
                         const struct match_event *event, enum seat you);

/* Whether the event's line names the reader's side, and so differs from reader to reader. */
bool message_is_personal(const struct match_event *event);

/* Writes " rule=... o=NAME x=NAME", as lists of games have it. */
void message_write_pairing(struct text *out, const struct match *match);

/* Makes a match from a `start` or `state` line. On failure *match holds nothing of use. */
bool message_read_match(const struct line *line, struct match *match, enum seat *you,
                        int64_t now_ms);

enum message_reading {
    MESSAGE_EVENT,     /* pass it to match_apply() */
    MESSAGE_OTHER,     /* no event of this match, or one that only a newer program knows */
    MESSAGE_MALFORMED, /* or out of step with the match: ask for its state again */
};

enum message_reading message_read_event(const struct line *line, const struct match *match,
                                        struct match_event *event);
