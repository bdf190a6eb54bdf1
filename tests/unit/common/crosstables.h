/* Crosstables from text, in the notation of tests/vectors/swiss-fide.tsv. */
#pragma once

#include <stdio.h>

#include "common/tournament/crosstable.h"

enum { EVENT_MAX_PLAYERS = 64, EVENT_FIGURES = 5 };

/* From a row for each player, with '/' between them: "2o1 U/1x0 Z". It lasts for the test. */
struct crosstable crosstable_of(enum pairing_system system, const char *rows);

/* The table as it stood after that round. */
struct crosstable crosstable_until(const struct crosstable *table, int round);

struct recorded_event {
    const char *name;
    struct crosstable table;
    double figures[EVENT_MAX_PLAYERS][EVENT_FIGURES]; /* the later columns; -1 for none */
};

/* Reads the next Swiss event of a file of vectors. */
bool read_event(FILE *file, struct recorded_event *event);
