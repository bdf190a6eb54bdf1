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

struct field_cell {
    uint16_t lines[DIRECTION_COUNT]; /* as o sees them */
    union prospect prospects[2];     /* all zero unless the cell is free */
    bool is_free;
};

/* One side's prospects, summed over the board. Cells with no force or capture aren't counted. */
struct totals {
    int worth;
    int attacks;
    int forces[FORCE_COUNT];
    int captures[FIELD_MAX_CAPTURES + 1]; /* the cells that capture so many pairs */
};

struct field {
    union prospect by_line[LINE_CODES];
    bool has_lines;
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

uint64_t field_key(const struct field *field);

static inline enum force force_of(union prospect prospect)
{
    if (prospect.fives)
        return FORCE_FIVE;
    if (prospect.fours)
        return prospect.fours > 1 ? FORCE_OPEN_FOUR
               : prospect.threes  ? FORCE_FOUR_THREE
                                  : FORCE_FOUR;
    return prospect.threes > 1 ? FORCE_DOUBLE_THREE : FORCE_NONE;
}

static inline bool field_wins_at(const struct field *field, int index, enum side side)
{
    union prospect prospect = field->cells[index].prospects[side];
    return prospect.fives > 0 || field->pairs[side] + prospect.captures >= PAIRS_TO_WIN;
}

static inline int field_index(struct cell cell)
{
    return FIELD_FIRST + cell.row * FIELD_STRIDE + cell.col;
}

static inline struct cell field_cell_of(int index)
{
    return cell_at((index - FIELD_FIRST) % FIELD_STRIDE, (index - FIELD_FIRST) / FIELD_STRIDE);
}
