/*
 * What a client or a server understands beyond the first release, as a set of bits. A client
 * replays the rules, so one that was seated under a rule that it doesn't know would draw the game
 * wrongly.
 */
#pragma once

#include "common/base/text.h"
#include "common/match/terms.h"

enum feature {
    FEATURE_OTHERS = 1 << 0,
    FEATURE_DAYS = 1 << 1,
    FEATURE_DEVICES = 1 << 2,
    FEATURE_FOULS = 1 << 3, /* the next bits stand for the newer rules and openings */
    FEATURE_CAN = 1 << 30,  /* it has said `can`; this one has no word */
};

/* For a word of `can`; none for an unknown one. */
uint32_t features_of_word(const char *word);

/* What a game under those terms needs, and what a player shows by naming terms. */
uint32_t features_of_terms(const struct terms *terms);
uint32_t features_of_asked(const struct asked_terms *asked);

/* Their words, with the separator between them. */
void features_write(struct text *out, uint32_t features, char separator);

/* If any that are needed are missing, the refusal has the words to send. */
bool features_check(uint32_t has, uint32_t needed, struct refusal *refusal);

/* Likewise for a game between whoever asks and the player of that name. */
bool features_check_both(uint32_t own, const char *name, uint32_t theirs, const struct terms *terms,
                         struct refusal *refusal);
