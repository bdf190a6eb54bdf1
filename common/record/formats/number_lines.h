/* Lines of numbers, in which Piskvork, Gomotur and Yixin write their moves. */
#pragma once

#include "common/record/transcript.h"

/* Without the space around it. Only the line past the end of the file is empty. */
struct text_line {
    const char *start;
    const char *end;
    bool is_whole; /* its newline is there */
};

/* A line of numbers. Other separators than commas count too, so that they can be refused. */
struct numbers {
    int count; /* 0 if the line holds anything else */
    int64_t values[3];
};

/* The first line at or after `at` that isn't blank. */
struct text_line line_from(const char *at);

static inline size_t line_length(struct text_line line)
{
    return (size_t)(line.end - line.start);
}

struct numbers numbers_in(struct text_line line);

/* Whether it is like "8,8,0" or "8,8". */
bool is_move_line(struct text_line line);

/* Whether it is one number, whose sign doesn't count, up to `max`. */
bool is_code(struct text_line line, int64_t max);

/* A cell from numbers of any size, which stays off the board if they are. */
struct cell cell_from_numbers(int64_t col, int64_t row);

/* The first column and row are called `origin`. Leaves *line at the first that is not a move. */
bool read_move_lines(struct transcript *transcript, struct text_line *line, int origin);

bool refuse_line(const struct transcript *transcript, struct text_line line);
