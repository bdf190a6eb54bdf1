#include "common/engine/general/windows.h"

#include <string.h>

/* NULL for a window that is empty or dead. */
static struct window_list *list_of(struct windows *windows, const struct window *window)
{
    if ((window->stones[SIDE_O] == 0) == (window->stones[SIDE_X] == 0))
        return NULL;
    enum side owner = window->stones[SIDE_O] > 0 ? SIDE_O : SIDE_X;
    return &windows->lacking[owner][windows->k - window->stones[owner]];
}

static bool is_live(const struct window *window)
{
    return window->stones[SIDE_O] == 0 || window->stones[SIDE_X] == 0;
}

/* `change` is 1 to add the stone, and -1 to remove it. */
static void change_stone(struct windows *windows, int cell, enum side side, int change)
{
    for (int i = 0; i < windows->count_through[cell]; i++) {
        int16_t id = windows->through[cell][i];
        struct window *window = &windows->all[id];
        struct window_list *list = list_of(windows, window);
        if (list) {
            int16_t last = list->ids[--list->count];
            list->ids[window->place] = last;
            windows->all[last].place = window->place;
        }
        windows->live_count -= is_live(window);
        window->stones[side] = (uint8_t)(window->stones[side] + change);
        windows->live_count += is_live(window);
        list = list_of(windows, window);
        if (list) {
            window->place = (int16_t)list->count;
            list->ids[list->count++] = id;
        }
    }
    windows->is_taken[cell] = change > 0;
    windows->free_count -= change;
    windows->key ^= stone_key(cell, side);
}

static void add_window(struct windows *windows, int first, int step)
{
    int id = windows->live_count++;
    windows->all[id] = (struct window){.first = (int16_t)first, .step = (int16_t)step};
    for (int i = 0; i < windows->k; i++) {
        int cell = first + i * step;
        windows->through[cell][windows->count_through[cell]++] = (int16_t)id;
    }
}

void windows_set(struct windows *windows, const struct game *game)
{
    const struct board *board = &game->board;
    windows->rule = game->variant.rule;
    windows->k = game->variant.k;
    windows->width = board->width;
    windows->cell_count = windows->free_count = board->width * board->height;
    windows->move_count = game_ply(game);
    windows->live_count = 0;
    windows->key = transposition_base_key(game);
    memset(windows->is_taken, 0, sizeof windows->is_taken);
    memset(windows->count_through, 0, sizeof windows->count_through);
    for (int lack = 0; lack < BOARD_MAX; lack++)
        windows->lacking[SIDE_O][lack].count = windows->lacking[SIDE_X][lack].count = 0;

    for (int cell = 0; cell < windows->cell_count; cell++) {
        struct cell first = cell_at(cell % board->width, cell / board->width);
        for (int i = 0; i < DIRECTION_COUNT; i++)
            if (board_contains(board, cell_step(first, DIRECTIONS[i], windows->k - 1)))
                add_window(windows, cell, DIRECTIONS[i].row * board->width + DIRECTIONS[i].col);
    }
    for (int cell = 0; cell < windows->cell_count; cell++) {
        enum side stone = board_stone(board, cell_at(cell % board->width, cell / board->width));
        if (stone != SIDE_NONE)
            change_stone(windows, cell, stone, 1);
    }
}

void windows_play(struct windows *windows, int cell)
{
    change_stone(windows, cell, windows_mover(windows), 1);
    windows->move_count++;
}

void windows_undo(struct windows *windows, int cell)
{
    windows->move_count--;
    change_stone(windows, cell, windows_mover(windows), -1);
}

int windows_free_cells(const struct windows *windows, int id, int cells[BOARD_MAX])
{
    const struct window *window = &windows->all[id];
    int count = 0;
    for (int i = 0, cell = window->first; i < windows->k; i++, cell += window->step)
        if (!windows->is_taken[cell])
            cells[count++] = cell;
    return count;
}

int windows_find(const struct windows *windows, enum side side, int stones)
{
    for (int lack = 1; lack <= stones; lack++)
        if (windows->lacking[side][lack].count > 0)
            return windows->lacking[side][lack].ids[0];
    return -1;
}

struct blockers {
    int count;
    int cells[2];
};

static bool is_blocked(const struct windows *windows, int id, struct blockers blockers)
{
    int cells[BOARD_MAX];
    int count = windows_free_cells(windows, id, cells);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < blockers.count; j++)
            if (cells[i] == blockers.cells[j])
                return true;
    return false;
}

static int find_unblocked(const struct windows *windows, enum side side, struct blockers blockers)
{
    for (int lack = 1; lack <= windows->rule->stones_per_turn; lack++) {
        const struct window_list *list = &windows->lacking[side][lack];
        for (int i = 0; i < list->count; i++)
            if (!is_blocked(windows, list->ids[i], blockers))
                return list->ids[i];
    }
    return -1;
}

static bool can_block_rest(const struct windows *windows, enum side side, int stones,
                           struct blockers blockers)
{
    int id = find_unblocked(windows, side, blockers);
    if (id < 0 || blockers.count == stones)
        return id < 0;
    int cells[BOARD_MAX];
    int count = windows_free_cells(windows, id, cells);
    int slot = blockers.count++;
    for (int i = 0; i < count; i++) {
        blockers.cells[slot] = cells[i];
        if (can_block_rest(windows, side, stones, blockers))
            return true;
    }
    return false;
}

bool windows_can_block(const struct windows *windows, enum side side, int stones)
{
    return can_block_rest(windows, side, stones, (struct blockers){0});
}
