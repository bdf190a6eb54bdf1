/* How files state a result: "B+R", "0:1", "1/2-1/2", "White wins" or "黑胜". */
#pragma once

#include "common/record/record.h"

/* Sets the result and the ending. False, with nothing set, unless the whole label is understood. */
bool result_label_read(const char *label, size_t length, struct record *record);
