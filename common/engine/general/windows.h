/*
 * A board for any k, seen as windows: every k cells in a row. A window is live for a side while
 * the other has no stone in it, and live windows are kept in lists by how many stones they lack.
 */
#pragma once

#include "common/engine/transposition.h"

enum {
    MAX_WINDOWS = DIRECTION_COUNT * BOARD_MAX_CELLS,
    MAX_WINDOWS_PER_CELL = DIRECTION_COUNT * BOARD_MAX / 2 + DIRECTION_COUNT,
};

struct window {
    int16_t first; /* cells are numbered row by row */
    int16_t step;
    int16_t place; /* in its list */
    uint8_t stones[2];
};

struct window_list {
    int count;
    int16_t ids[MAX_WINDOWS];
};

struct windows {
    const struct rule *rule;
    int k;
    int width;
    int cell_count;
    int free_count;
    int move_count;
    int live_count; /* for either side, the empty ones included */
    uint64_t key;
    bool is_taken[BOARD_MAX_CELLS];
    struct window all[MAX_WINDOWS];
    uint8_t count_through[BOARD_MAX_CELLS];
    int16_t through[BOARD_MAX_CELLS][MAX_WINDOWS_PER_CELL];
    struct window_list lacking[2][BOARD_MAX]; /* empty windows are in no list */
};

void windows_set(struct windows *windows, const struct game *game);
void windows_play(struct windows *windows, int cell);
void windows_undo(struct windows *windows, int cell);

/* Fills `cells`, and returns how many. */
int windows_free_cells(const struct windows *windows, int id, int cells[BOARD_MAX]);

/* A window that `side` fills with this many stones or fewer, or -1. */
int windows_find(const struct windows *windows, enum side side, int stones);

/* Whether this many stones, 0 to 2, can get into each window that `side` could fill in a turn. */
bool windows_can_block(const struct windows *windows, enum side side, int stones);

static inline enum side windows_mover(const struct windows *windows)
{
    return rule_stone(windows->rule, windows->move_count);
}

/* The stones that the mover has left in this turn. */
static inline int windows_stones_left(const struct windows *windows)
{
    int per_turn = windows->rule->stones_per_turn;
    return per_turn - (windows->move_count + per_turn - 1) % per_turn;
}
