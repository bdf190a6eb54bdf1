/* A match in English, for every front end. `you` is the reader's seat, or SEAT_NONE. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"
#include "common/record/record.h"

/* "renju 19x19, swap2, 5+3, rated": the rule, and whatever isn't usual for it. */
void describe_terms(struct text *out, const struct terms *terms);
void describe_asked_terms(struct text *out, const struct asked_terms *asked);

/* "Game 7, gomoku: ann (o) against bob (x). You are o." */
void describe_pairing(struct text *out, const struct match *match, enum seat you);

/* "ann is o and bob is x; you are o." */
void describe_sides(struct text *out, const struct match *match, enum seat you);

/* " a1, b2 and c3" */
void describe_cells(struct text *out, const struct cell *cells, int count);

/* "o is on a1, b2." and "x is on no cell.", as two whole lines. */
void describe_stones(struct text *out, const struct game *game);

/* "Score: ann 2, bob 1, drawn 0." */
void describe_score(struct text *out, const struct match *match);

/* The match is as the event left it. Adds nothing for an event that needs no words. */
void describe_event(struct text *out, const struct match *match, const struct match_event *event);

/* "offers a draw" */
const char *describe_offer(enum offer offer);

/* "Your turn" or "ann's turn", with no full stop. The match must not be over. */
void describe_whose_turn(struct text *out, const struct match *match, enum seat you);

/* " in the central 5x5", for a zone around the centre. Nothing for the whole board. */
void describe_zone(struct text *out, struct zone zone);

/* " Start at the centre, h8.": what an opening or a second stone asks for. Mostly nothing. */
void describe_turn_demands(struct text *out, const struct match *match);

/* "ann (o) wins with 3 in a row." The match must be over. */
void describe_result(struct text *out, const struct match *match);
void describe_record_result(struct text *out, const struct record *record);

/* The player's name, or the side's if the record has none. */
const char *record_player(const struct record *record, enum side side);

/* "4:59", or "0:09.3" under ten seconds. */
struct clock_face {
    char text[32];
};

enum { CLOCK_TENTHS_BELOW_MS = 10000 };

struct clock_face clock_face(int64_t left_ms);

/* For a slow game: "2d 23h", "5h 12m", and under an hour as above. */
struct clock_face slow_clock_face(int64_t left_ms);

/* "4:59", or with a limit on each move too, "0:30 for the move, 4:59 in all". Rounded, as a turn
 * has always just begun when it is announced. The match must have a clock. */
void describe_time_left(struct text *out, const struct match *match, enum seat seat,
                        int64_t now_ms);
