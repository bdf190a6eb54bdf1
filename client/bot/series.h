/* The games of one run: their tally, what is printed of them, and their records. */
#pragma once

#include <time.h>

#include "common/base/elo.h"
#include "common/match/match.h"
#include "common/record/record.h"

struct series {
    int64_t length;     /* 0 for no end */
    const char *folder; /* for the records; or NULL */
    enum record_format format;

    int64_t wins, draws, losses;
    struct elo_sample scores;
    bool lost_a_record;
};

/* Makes the folder, if there is one, and checks that it can be written. */
bool series_prepare(const struct series *series, struct problem *problem);

int64_t series_played(const struct series *series);
bool series_is_complete(const struct series *series);

void series_announce(const struct series *series, const struct match *match);

/* Counts, prints and saves a finished game. A void one is only printed. */
void series_add(struct series *series, const struct match *match, enum seat you, time_t started);

/* The tally and the Elo difference, as whole lines. */
void series_write_summary(struct text *out, const struct series *series);
