#include "common/engine/pente/field.h"

#include <string.h>

static int step_of(int direction)
{
    return DIRECTIONS[direction].row * FIELD_STRIDE + DIRECTIONS[direction].col;
}

static uint16_t line_for(const struct field_cell *cell, int direction, enum side side)
{
    return side == SIDE_O ? cell->lines[direction] : line_reversed(cell->lines[direction]);
}

static inline void set_prospect(struct field *field, struct field_cell *cell, enum side side,
                                uint32_t packed)
{
    struct totals *totals = &field->totals[side];
    union prospect before = cell->prospects[side];
    union prospect after = {.packed = packed};
    cell->prospects[side] = after;
    totals->worth += after.worth - before.worth;
    totals->attacks += after.attacks - before.attacks;
    if (force_of(before) != force_of(after)) {
        totals->forces[force_of(before)]--;
        totals->forces[force_of(after)]++;
    }
    if (before.captures != after.captures) {
        totals->captures[before.captures]--;
        totals->captures[after.captures]++;
    }
}

static inline void follow_line(struct field *field, struct field_cell *cell, enum side side,
                               uint16_t before, uint16_t after)
{
    uint32_t change = field->by_line[after].packed - field->by_line[before].packed;
    if (change != 0)
        set_prospect(field, cell, side, cell->prospects[side].packed + change);
}

static void refresh(struct field *field, struct field_cell *cell)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        uint32_t packed = 0;
        for (int i = 0; cell->is_free && i < DIRECTION_COUNT; i++)
            packed += field->by_line[line_for(cell, i, side)].packed;
        set_prospect(field, cell, side, packed);
    }
}

/* Puts the stone on a free cell, or takes it off again. */
static void toggle_stone(struct field *field, int index, enum side side)
{
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        int step = step_of(i);
        for (int steps = -LINE_REACH; steps <= LINE_REACH; steps += 1 + (steps == -1)) {
            struct field_cell *neighbour = &field->cells[index - steps * step];
            uint16_t before = neighbour->lines[i];
            uint16_t after = (uint16_t)(before ^ line_bit(steps) << side * LINE_NEIGHBOURS);
            neighbour->lines[i] = after;
            if (neighbour->is_free) {
                follow_line(field, neighbour, SIDE_O, before, after);
                follow_line(field, neighbour, SIDE_X, line_reversed(before), line_reversed(after));
            }
        }
    }
    struct field_cell *cell = &field->cells[index];
    cell->is_free = !cell->is_free;
    refresh(field, cell);
    field->free_count += cell->is_free ? 1 : -1;
    field->stones_key ^= stone_key(index, side);
}

static void add_free_cell(struct field *field, const struct board *board, struct cell at)
{
    struct field_cell *cell = &field->cells[field_index(at)];
    for (int i = 0; i < DIRECTION_COUNT; i++)
        for (int steps = -LINE_REACH; steps <= LINE_REACH; steps++)
            if (!board_contains(board, cell_step(at, DIRECTIONS[i], steps)))
                cell->lines[i] |= (uint16_t)(line_bit(steps) | line_bit(steps) << LINE_NEIGHBOURS);
    cell->is_free = true;
    field->free_count++;
}

void field_set(struct field *field, const struct game *game)
{
    const struct board *board = &game->board;
    if (!field->has_lines)
        line_prospects_build(field->by_line);
    field->has_lines = true;
    memset(field->cells, 0, sizeof field->cells);
    memset(field->totals, 0, sizeof field->totals);
    field->pairs[SIDE_O] = game->pairs[SIDE_O];
    field->pairs[SIDE_X] = game->pairs[SIDE_X];
    field->end_index = field_index(cell_at(board->width, board->height - 1));
    field->free_count = 0;
    field->mover = game_next_stone(game);
    field->stones_key = transposition_base_key(game);

    int count = board->width * board->height;
    for (int i = 0; i < count; i++)
        add_free_cell(field, board, cell_at(i % board->width, i / board->width));
    for (int i = 0; i < count; i++) {
        struct cell at = cell_at(i % board->width, i / board->width);
        if (board_stone(board, at) != SIDE_NONE)
            toggle_stone(field, field_index(at), board_stone(board, at));
    }
}

static bool captures_towards(uint16_t line, int way)
{
    unsigned pair = line_bit(way) | line_bit(2 * way);
    unsigned all = pair | line_bit(3 * way);
    return (line & (all | all << LINE_NEIGHBOURS)) == (line_bit(3 * way) | pair << LINE_NEIGHBOURS);
}

static void toggle_move(struct field *field, const struct field_move *move, enum side side)
{
    toggle_stone(field, move->index, side);
    for (int i = 0; i < move->pair_count; i++) {
        toggle_stone(field, move->index + move->steps[i], side_other(side));
        toggle_stone(field, move->index + 2 * move->steps[i], side_other(side));
    }
}

struct field_move field_play(struct field *field, int index)
{
    const struct field_cell *cell = &field->cells[index];
    enum side side = field->mover;
    struct field_move move = {.index = index};
    for (int i = 0; move.pair_count < cell->prospects[side].captures; i++)
        for (int way = -1; way <= 1; way += 2)
            if (captures_towards(line_for(cell, i, side), way))
                move.steps[move.pair_count++] = (int8_t)(way * step_of(i));
    toggle_move(field, &move, side);
    field->pairs[side] += move.pair_count;
    field->mover = side_other(side);
    return move;
}

void field_undo(struct field *field, const struct field_move *move)
{
    field->mover = side_other(field->mover);
    field->pairs[field->mover] -= move->pair_count;
    toggle_move(field, move, field->mover);
}

bool field_can_win(const struct field *field, enum side side)
{
    const struct totals *totals = &field->totals[side];
    for (int pairs = PAIRS_TO_WIN - field->pairs[side]; pairs <= FIELD_MAX_CAPTURES; pairs++)
        if (totals->captures[pairs] > 0)
            return true;
    return totals->forces[FORCE_FIVE] > 0;
}

uint64_t field_key(const struct field *field)
{
    int pairs = field->pairs[SIDE_O] * PAIRS_TO_WIN + field->pairs[SIDE_X];
    return field->stones_key ^ stone_key(FIELD_SIZE + pairs, field->mover);
}
