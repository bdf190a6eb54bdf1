/* How files name a rule: "renju", "gomoku k=4", "Freestyle15_2", or Gomocup's "4". */
#pragma once

#include "common/record/record.h"

/* Sets the rule, and k if the label has one. False, with nothing set, for an unknown label. */
bool rule_label_read(const char *label, struct record_hints *stated);

void rule_label_write(struct text *out, struct variant variant);
