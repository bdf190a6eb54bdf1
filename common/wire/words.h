/* How results, reasons and offers are spelt, and how a result is told to a person. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"

const char *result_name(enum result result);
const char *reason_name(enum reason reason);
const char *offer_name(enum offer offer);

/* These give RESULT_OPEN, REASON_UNKNOWN or OFFER_NONE for a word that they don't know. */
enum result result_parse(const char *word);
enum reason reason_parse(const char *word);
enum offer offer_parse(const char *word);

/* "ann (o) wins with 3 in a row." The match must be over. */
void describe_result(struct text *out, const struct match *match);
