/* How well the computer plays: 1 to 5, in half steps. */
#pragma once

#include <stdbool.h>

/* These numbers are stored, so a whole level is itself, and a half one is in tenths. */
enum level {
    LEVEL_NONE, /* a person */
    LEVEL_1,
    LEVEL_2,
    LEVEL_3,
    LEVEL_4,
    LEVEL_5,
    LEVEL_1_5 = 15,
    LEVEL_2_5 = 25,
    LEVEL_3_5 = 35,
    LEVEL_4_5 = 45,
};

/* For messages and help. */
#define LEVEL_RANGE "from 1 to 5 in half steps, as in 2.5"

/* Takes "2.5", "2,5" and "2.0" alike. */
bool level_parse(const char *word, enum level *level);

/* Such as "2" or "2.5"; "0" for LEVEL_NONE. */
const char *level_name(enum level level);

/* So many half steps up, or down if negative, but no further than 1 or 5. */
enum level level_step(enum level level, int steps);
