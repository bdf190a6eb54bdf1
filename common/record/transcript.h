/* What a file says, before any rule has judged it. Each format's reader fills one in. */
#pragma once

#include "common/record/record.h"
#include "common/record/scan.h"

struct written_move {
    struct cell cell;
    enum side side; /* SIDE_NONE if the format doesn't say */
    const char *place;
};

struct transcript {
    const char *text; /* the whole file as UTF-8 with LF line ends; every `place` points into it */
    struct record *record; /* names, date, stated result and notes go straight here */
    struct problem *problem;
    struct record_hints hints;
    struct record_hints stated;
    bool rows_from_top; /* so a cell has no name until the board's height is known */
    bool is_foreign;    /* the file doesn't claim to hold one of our games */
    int move_count;
    struct written_move moves[BOARD_MAX_CELLS];
};

/* Sets the problem, with the line and column of `place` in front. Returns false. */
PRINTF_LIKE(3, 4)
bool transcript_fail(const struct transcript *transcript, const char *place, const char *format,
                     ...);

PRINTF_LIKE(2, 3) void record_note(struct record *record, const char *format, ...);

int transcript_line(const struct transcript *transcript, const char *place);
bool transcript_add(struct transcript *transcript, struct written_move move);
bool transcript_set_size(struct transcript *transcript, const char *place, int64_t width,
                         int64_t height);
void transcript_set_name(struct transcript *transcript, enum side side, const char *name,
                         size_t length);
