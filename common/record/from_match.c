#include "common/record/from_match.h"

#include <stdio.h>

static enum record_ending ending_of(enum reason reason)
{
    switch (reason) {
    case REASON_LINE:
    case REASON_FULL:
    case REASON_CAPTURES:
    case REASON_FOUL:
    case REASON_PASSED:
        return RECORD_END_BOARD;
    case REASON_RESIGN:
        return RECORD_END_RESIGNATION;
    case REASON_AGREED:
        return RECORD_END_AGREEMENT;
    case REASON_TIME:
        return RECORD_END_TIME;
    case REASON_LEFT:
        return RECORD_END_FORFEIT;
    case REASON_ADJUDICATED:
        return RECORD_END_ADJUDICATION;
    default:
        return RECORD_END_UNKNOWN;
    }
}

void record_from_match(struct record *record, const struct match *match, time_t started)
{
    *record = (struct record){
        .game = match->game, .result = match->result, .ending = ending_of(match->reason)};
    for (enum side side = SIDE_O; side <= SIDE_X; side++)
        snprintf(record->names[side], sizeof record->names[side], "%s",
                 match->names[match_seat_of(match, side)]);
    struct tm utc;
    if (!gmtime_r(&started, &utc) || !strftime(record->date, sizeof record->date, "%Y-%m-%d", &utc))
        record->date[0] = '\0';
}

void record_add_occasion(struct record *record, const struct match *match)
{
    const struct terms *terms = &match->terms;
    record->occasion = (struct record_occasion){
        .round = terms->fixture.round,
        .time = terms->time,
    };
}
