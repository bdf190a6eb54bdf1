/* A Pente board that knows, move by move, what a stone on each free cell would do. */
#pragma once

#include "common/engine/pente/lines.h"
#include "common/engine/transposition.h"

/* Cells are numbered row by row, inside a margin so wide that no line needs a bounds check. */
enum {
    FIELD_STRIDE = BOARD_MAX + LINE_REACH,
    FIELD_FIRST = LINE_REACH * (FIELD_STRIDE + 1),
    FIELD_SIZE = 2 * FIELD_FIRST + BOARD_MAX * FIELD_STRIDE,
    FIELD_MAX_CAPTURES = 2 * DIRECTION_COUNT,
};

/* What the rows through a cell come to. Short of five, a capture may yet break them. */
enum force {
    FORCE_NONE,
    FORCE_DOUBLE_THREE,
    FORCE_FOUR,
    FORCE_FOUR_THREE,
    FORCE_OPEN_FOUR, /* or two fours */
    FORCE_FIVE,
    FORCE_COUNT,
};

/* What one side's stone would do on a cell. All zero unless the cell is free. */
struct prospect {
    int16_t rows_worth;
    uint8_t force; /* enum force */
    uint8_t captures;
    uint8_t attacks;
    bool exposes;
};

struct field_cell {
    uint16_t lines[DIRECTION_COUNT]; /* as o sees them */
    struct prospect prospects[2];
    bool is_free;
};

/* One side's prospects, summed over the board. */
struct totals {
    int rows_worth;
    int attacks;
    int forces[FORCE_COUNT];
    int captures[FIELD_MAX_CAPTURES + 1]; /* the cells that capture so many pairs */
};

struct field {
    struct line_effect effects[LINE_CODES];
    bool has_effects;
    struct field_cell cells[FIELD_SIZE];
    struct totals totals[2];
    int pairs[2];
    int end_index;
    int free_count;
    enum side mover;
    uint64_t stones_key;
};

/* What field_undo() needs. */
struct field_move {
    int index;
    int pair_count;
    int8_t steps[FIELD_MAX_CAPTURES]; /* from the stone towards each pair that it captured */
};

void field_set(struct field *field, const struct game *game);
struct field_move field_play(struct field *field, int index);
void field_undo(struct field *field, const struct field_move *move);

/* Whether `side` would win with its next stone, by five in a row or by captures. */
bool field_can_win(const struct field *field, enum side side);
bool field_wins_at(const struct field *field, int index, enum side side);

uint64_t field_key(const struct field *field);

static inline int field_index(struct cell cell)
{
    return FIELD_FIRST + cell.row * FIELD_STRIDE + cell.col;
}

static inline struct cell field_cell_of(int index)
{
    return cell_at((index - FIELD_FIRST) % FIELD_STRIDE, (index - FIELD_FIRST) / FIELD_STRIDE);
}
