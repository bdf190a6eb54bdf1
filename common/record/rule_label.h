/* How files name a rule: "renju", "gomoku k=4", "renju fouls=lose", "Freestyle15_2", or Gomocup's
 * "4". */
#pragma once

#include "common/record/transcript.h"

/* Sets the stated rule, and any of its terms. False, with nothing set, for an unknown label. */
bool rule_label_read(const char *label, struct transcript *transcript);

/* The opening that a label such as "swap2" or "Taraguchi-10" names, or NULL. */
const struct opening *opening_label_read(const char *label);

void rule_label_write(struct text *out, struct variant variant);
