#include "client/saved/puzzles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/saved/history.h"
#include "common/base/alloc.h"

static const struct saved_file PUZZLES = {XDG_DATA, "puzzles", "puzzles", 0};

static const char *const PROGRESS_NAMES[] = {"new", "tried", "helped", "solved"};

/* A row's first two words: its kind, and the puzzle or the game that it is about. */
struct row_key {
    char text[80];
};

static struct row_key row_key(const char *kind, const char *name)
{
    struct row_key key;
    snprintf(key.text, sizeof key.text, "%s %.*s", kind, (int)strcspn(name, " "), name);
    return key;
}

static bool is_of_kind(const char *row, const char *kind)
{
    return strncmp(row, kind, strlen(kind)) == 0 && row[strlen(kind)] == ' ';
}

const char *puzzle_progress_name(enum puzzle_progress progress)
{
    return PROGRESS_NAMES[progress];
}

static enum puzzle_progress progress_in(const struct saved_rows *saved, const struct puzzle *puzzle)
{
    const char *name = saved_rows_get(saved, row_key("progress", puzzle_id(puzzle).text).text);
    for (enum puzzle_progress progress = PROGRESS_TRIED; name && progress <= PROGRESS_SOLVED;
         progress++)
        if (strcmp(name, PROGRESS_NAMES[progress]) == 0)
            return progress;
    return PROGRESS_NEW;
}

/* After those that are no longer. There must be room. */
static void insert(struct puzzle_list *list, const struct puzzle *puzzle,
                   const struct saved_rows *saved)
{
    int at = list->count++;
    for (; at > 0 && list->entries[at - 1].puzzle.moves > puzzle->moves; at--)
        list->entries[at] = list->entries[at - 1];
    list->entries[at] = (struct puzzle_entry){*puzzle, progress_in(saved, puzzle)};
}

bool puzzle_list_read(struct puzzle_list *list, bool is_own, struct problem *problem)
{
    struct saved_rows saved;
    struct puzzle puzzle;
    bool was_read = saved_rows_read(&PUZZLES, &saved, problem);
    int most = is_own ? saved.count : puzzle_set_count();
    *list = (struct puzzle_list){.entries = xcalloc((size_t)most + 1, sizeof *list->entries)};
    for (int i = 0; i < most; i++) {
        if (!is_own)
            puzzle_set_get(i, &puzzle);
        if (!is_own || (is_of_kind(saved.rows[i], "own") && puzzle_parse(saved.rows[i], &puzzle)))
            insert(list, &puzzle, &saved);
    }
    saved_rows_free(&saved);
    return was_read;
}

void puzzle_list_free(struct puzzle_list *list)
{
    free(list->entries);
    *list = (struct puzzle_list){0};
}

int puzzle_list_next(const struct puzzle_list *list, int start)
{
    for (int i = 0; i < list->count; i++)
        if (list->entries[(start + i) % list->count].progress < PROGRESS_HELPED)
            return (start + i) % list->count;
    return -1;
}

int puzzle_list_count_solved(const struct puzzle_list *list)
{
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += list->entries[i].progress >= PROGRESS_HELPED;
    return count;
}

static void raise_progress(struct saved_rows *saved, void *context)
{
    const struct puzzle_entry *entry = context;
    if (entry->progress > progress_in(saved, &entry->puzzle))
        saved_rows_set(saved, row_key("progress", puzzle_id(&entry->puzzle).text).text,
                       PROGRESS_NAMES[entry->progress]);
}

bool puzzle_progress_store(struct puzzle_entry *entry, enum puzzle_progress progress,
                           struct problem *problem)
{
    if (progress <= entry->progress)
        return true;
    entry->progress = progress;
    return saved_rows_update(&PUZZLES, raise_progress, entry, problem);
}

bool puzzles_drop_searched(struct saved_rows *history, struct problem *problem)
{
    struct saved_rows saved;
    bool was_read = saved_rows_read(&PUZZLES, &saved, problem);
    for (int i = history->count - 1; i >= 0; i--)
        if (saved_rows_get(&saved, row_key("searched", history->rows[i]).text))
            saved_rows_remove(history, i);
    saved_rows_free(&saved);
    return was_read;
}

struct findings {
    const char *history_row;
    const struct puzzle *puzzles;
    int count;
};

static void add_findings(struct saved_rows *saved, void *context)
{
    const struct findings *findings = context;
    for (int i = 0; i < findings->count; i++) {
        struct text text = {0};
        puzzle_write(&text, &findings->puzzles[i]);
        saved_rows_set(saved, row_key("own", puzzle_id(&findings->puzzles[i]).text).text,
                       text.bytes);
        text_free(&text);
    }
    saved_rows_set(saved, row_key("searched", findings->history_row).text, "");

    /* The oldest notes are of games that the history has long dropped. */
    for (int i = saved->count - 1, kept = 0; i >= 0; i--)
        if (is_of_kind(saved->rows[i], "searched") && ++kept > 2 * HISTORY_GAMES_KEPT)
            saved_rows_remove(saved, i);
}

bool puzzles_store_found(const char *history_row, const struct puzzle puzzles[], int count,
                         struct problem *problem)
{
    return saved_rows_update(&PUZZLES, add_findings,
                             &(struct findings){history_row, puzzles, count}, problem);
}
