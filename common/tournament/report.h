/* A tournament's results as a file, for other programs. */
#pragma once

#include <time.h>

#include "common/base/text.h"
#include "common/tournament/crosstable.h"

struct report_player {
    const char *name;
    int rating; /* 0 if there is none */
};

struct report {
    const char *title;
    time_t began; /* 0 if it hasn't */
    time_t ended; /* likewise */
    int planned_rounds;
    const struct crosstable *table;
    const struct report_player *players;
};

/* FIDE's Tournament Report File. Its columns count characters, not bytes. */
void report_write_trf(struct text *out, const struct report *report);

/* The standings, with a column for each round. A spreadsheet takes no cell for a formula. */
void report_write_csv(struct text *out, const struct report *report);

/* A round as a crosstable shows it: "5o1" is a win against player 5, in a game that one opened. */
void round_entry_write(struct text *out, const struct round_entry *entry);
