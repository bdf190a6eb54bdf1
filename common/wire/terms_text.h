/* The terms of a game as words: `gomoku size=19 clock=5+3`. */
#pragma once

#include "common/base/text.h"
#include "common/match/terms.h"
#include "common/wire/line.h"

/*
 * Adds one KEY=VALUE to the terms. A NULL key means that the value is a bare word: a rule's name.
 */
bool asked_terms_read(struct asked_terms *asked, const char *key, const char *value,
                      struct refusal *refusal);

/* The same, but it also takes the terms that are only for play on one device. */
bool local_terms_read(struct asked_terms *asked, const char *key, const char *value,
                      struct refusal *refusal);

/* Refuses those terms. */
bool asked_terms_suit_a_server(const struct asked_terms *asked, struct refusal *refusal);

/* local_terms_read() for a word that may be either, as on a command line. */
bool asked_terms_read_word(struct asked_terms *asked, const char *word, struct refusal *refusal);

/* Writes " rule=... size=..." for what was asked, as `play` takes it. */
void asked_terms_write(struct text *out, const struct asked_terms *asked);

/* Writes " rule=... size=WxH k=N", then each other term that isn't the default. */
void terms_write(struct text *out, const struct terms *terms);

/* Reads what terms_write() wrote, passing over the line's other fields. */
bool terms_read(const struct line *line, struct terms *terms);

/* Checks the word of room=. */
bool room_check(const char *word, struct refusal *refusal);

/* Writes "tictactoe, gomoku, ... or pente". */
void rule_names_write(struct text *out);

/* NULL, with a refusal that lists the rules, if there is no such rule. */
const struct rule *rule_read(const char *word, struct refusal *refusal);
