/* The words of a list of moves, between whatever separators and comments people put there. */
#pragma once

#include "common/record/scan.h"

struct word {
    const char *start; /* at the NUL, past the last word */
    const char *end;
    bool starts_line;
};

/* The first word at or after `at`. */
struct word word_from(const char *at);

/* The first word of a later line. */
struct word next_line(struct word word);

bool is_number(struct word word);

/* Past the cells that the word starts with. */
const char *skip_cells(struct word word);

/* How many cells the word is, as "h8i9" is two; 0 if it has anything else. */
int cell_count(struct word word);

static inline bool is_cells(struct word word)
{
    return cell_count(word) > 0;
}

/* Where the moves start in "renju h8 g7", "棋谱h8g7" or "D1: h8h9h10"; NULL if no word leads them.
 */
const char *after_leading_word(struct word word);
