/* Standard input as lines, with a way to look ahead for END in the middle of a search. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { INPUT_LONGEST_LINE = 1024 };

/* Starts all zero. */
struct input {
    char bytes[64 * 1024]; /* read, and not yet taken as lines */
    size_t length;
    bool is_closed;
};

/* A line ends with CR, LF or the input. An overlong one is cut. False when nothing is left. */
bool input_read_line(struct input *input, char line[INPUT_LONGEST_LINE]);

/* Whether END is among the lines that have come and are still to be read. It never waits. */
bool input_holds_end(struct input *input);
