/* Games and their events in words, for the screen and for the plain client alike. */
#pragma once

#include "client/model/request.h"
#include "common/base/text.h"
#include "common/match/match.h"

/* Copies someone else's text, made safe, and cut between characters if it doesn't fit. */
void copy_safely(char *into, size_t size, const char *string);

/* "renju 19x19, swap2, 5+3, rated": the rule, and whatever isn't usual for it. */
void phrase_terms(struct text *out, const struct terms *terms);
void phrase_request(struct text *out, const struct game_request *request);

/* "Game 7, gomoku: ann (o) against bob (x). You are o." */
void phrase_pairing(struct text *out, const struct match *match, enum seat you);

/* "Score: ann 2, bob 1, drawn 0." */
void phrase_score(struct text *out, const struct match *match);

/* The match is as the event left it. Adds nothing for an event that needs no words. */
void phrase_event(struct text *out, const struct match *match, const struct match_event *event);

/* "offers a draw" */
const char *phrase_offer(enum offer offer);

/* What an opening or a second stone asks of the player to act, as a sentence; mostly nothing. */
void phrase_duty(struct text *out, const struct match *match);

/* "4:59", or "0:09.3" under ten seconds. */
struct clock_face {
    char text[32];
};

enum { CLOCK_TENTHS_BELOW_MS = 10000 };

struct clock_face clock_face(int64_t left_ms);
