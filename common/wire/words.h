/* How results, reasons and offers are spelt in the protocol. */
#pragma once

#include "common/match/match.h"

const char *result_name(enum result result);
const char *reason_name(enum reason reason);
const char *offer_name(enum offer offer);
const char *after_grace_name(enum after_grace after_grace);

/* These give the first value of the enum, such as OFFER_NONE, for a word that they don't know. */
enum result result_parse(const char *word);
enum reason reason_parse(const char *word);
enum offer offer_parse(const char *word);
enum after_grace after_grace_parse(const char *word);
