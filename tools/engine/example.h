/* A position as the trainer keeps it: only what the network reads, and what it should answer. */
#pragma once

#include "common/engine/five/position.h"
#include "common/engine/five/weights.h"

enum { NOT_NEAR = 0, NO_BEST = -1 };

struct example_cell {
    uint8_t rows[2][DIRECTION_COUNT]; /* of `features`: the mover's, then the enemy's */
    uint8_t lines[DIRECTION_COUNT];
    uint8_t nearness[2];
    bool is_on_path;
};

struct example {
    struct example_cell *cells; /* the active ones, starting with the moves */
    int cell_count;
    int move_count;
    int line_count;
    enum danger danger;
    int best; /* among the moves, or NO_BEST */
    float win_chance;
};

/* `position` is that of `game`, and `moves` are among its active cells. The caller frees .cells. */
struct example example_make(struct position *position, const struct game *game,
                            const struct index_list *moves);
