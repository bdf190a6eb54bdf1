#include "tools/engine/example.h"

#include <stdlib.h>

#include "common/base/alloc.h"

static struct example_cell describe_cell(const struct position *position, const struct game *game,
                                         int index)
{
    struct example_cell described = {0};
    struct cell cell = position_cell(position, index);
    for (int d = 0; d < DIRECTION_COUNT; d++) {
        described.lines[d] = line_through(&game->board, cell, DIRECTIONS[d]);
        for (int i = 0; i < 2; i++) {
            enum side side = i == 0 ? position->mover : side_other(position->mover);
            described.rows[i][d] = (uint8_t)(first_feature_row(position->patterns[side]) +
                                             position->cells[index].features.of[side][d]);
        }
    }
    for (int age = 0; age < 2 && age < game->move_count; age++) {
        struct cell past = game_move(game, game->move_count - 1 - age);
        int across = abs(cell.col - past.col);
        int up = abs(cell.row - past.row);
        if (across <= NEAR_REACH && up <= NEAR_REACH)
            described.nearness[age] = (uint8_t)nearness_slot(across, up);
    }
    return described;
}

struct example example_make(struct position *position, const struct game *game,
                            const struct index_list *moves)
{
    struct search_limit limit = {.next_poll = INT64_MAX};
    enum danger danger = tactics_danger(position, tactics_pressure(position), &limit);
    struct index_list path = {0};
    if (danger == DANGER_FOURS)
        tactics_list_enemy_path(position, &limit, &path);
    struct index_list active;
    position_list_active(position, &active);
    struct example example = {.cells = xcalloc((size_t)active.count, sizeof *example.cells),
                              .move_count = moves->count,
                              .line_count = line_count(&game->board),
                              .danger = danger,
                              .best = NO_BEST};
    bool is_move[INDEX_COUNT] = {0};
    for (int i = 0; i < moves->count; i++) {
        is_move[moves->indexes[i]] = true;
        example.cells[example.cell_count++] = describe_cell(position, game, moves->indexes[i]);
        example.cells[i].is_on_path = index_list_has(&path, moves->indexes[i]);
    }
    for (int i = 0; i < active.count; i++)
        if (!is_move[active.indexes[i]])
            example.cells[example.cell_count++] = describe_cell(position, game, active.indexes[i]);
    return example;
}
