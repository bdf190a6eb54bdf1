/* How far the player has come with each puzzle, and the puzzles from their own games. */
#pragma once

#include "client/saved/rows.h"
#include "common/study/puzzle.h"

/* It only ever goes up. */
enum puzzle_progress { PROGRESS_NEW, PROGRESS_TRIED, PROGRESS_HELPED, PROGRESS_SOLVED };

/* "new", "tried", "helped" or "solved". */
const char *puzzle_progress_name(enum puzzle_progress progress);

struct puzzle_entry {
    struct puzzle puzzle;
    enum puzzle_progress progress;
};

/* The built-in puzzles, or the player's own; the easiest first. */
struct puzzle_list {
    int count;
    struct puzzle_entry *entries;
};

/* If the file can't be read, the list is as if there were none. Free it either way. */
bool puzzle_list_read(struct puzzle_list *list, bool is_own, struct problem *problem);
void puzzle_list_free(struct puzzle_list *list);

/* The first from `start` on, going round, that is still to be solved; -1 if there is none. */
int puzzle_list_next(const struct puzzle_list *list, int start);

/* With or without help. */
int puzzle_list_count_solved(const struct puzzle_list *list);

bool puzzle_progress_store(struct puzzle_entry *entry, enum puzzle_progress progress,
                           struct problem *problem);

/* Takes out of the history the games that have been searched for missed wins. */
bool puzzles_drop_searched(struct saved_rows *history, struct problem *problem);

/* Notes that this row of the history has been searched, and keeps what was found in it. */
bool puzzles_store_found(const char *history_row, const struct puzzle puzzles[], int count,
                         struct problem *problem);
