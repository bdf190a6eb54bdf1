/* A five-in-a-row board that knows, move by move, what a stone on each free cell would make. */
#pragma once

#include <stdalign.h>

#include "common/engine/five/patterns.h"
#include "common/engine/transposition.h"
#include "common/rules/game.h"

/* Cells are numbered row by row, inside a margin so wide that no ray needs a bounds check. */
enum {
    INDEX_COUNT = (BOARD_MAX + 2 * RAY_REACH + 1) * (BOARD_MAX + RAY_REACH),
    INDEX_WORDS = (INDEX_COUNT + 63) / 64,
    MAX_CHANGES = MAX_PLY * (1 + 2 * RAY_REACH * DIRECTION_COUNT),
};

/* Two for each direction: back, then ahead. */
enum { HEADING_COUNT = 2 * DIRECTION_COUNT };

union features {
    uint8_t of[2][DIRECTION_COUNT];
    uint64_t all;
};

/* Each array is by side first. A cell that is not free has no features and no threats. */
struct cell_state {
    union features features;
    uint8_t rays[2][HEADING_COUNT];
    uint16_t shapes[2];
    uint8_t threats[2]; /* enum threat */
    bool is_free;
};

struct change {
    struct cell_state before;
    union features after;
    int16_t index;
    uint8_t direction; /* in which the cell sees the new stone */
};

/* What is cheaper to copy for each move than to take back. */
struct ply_state {
    uint64_t key;
    int last_move;
    int change_count;
    int16_t threat_counts[2][THREAT_COUNT];
    uint64_t fours[2][INDEX_WORDS]; /* a bit for each cell with THREAT_FOUR or better */
};

struct position {
    alignas(64) struct cell_state cells[INDEX_COUNT];
    const struct patterns *patterns[2];
    struct board board;
    int reach; /* a fifth cell matters only where overlines or blocked ends do */
    int stride;
    int steps[DIRECTION_COUNT];
    int offsets[8 * HEADING_COUNT]; /* to the cell at 8 * heading + step */
    int first_index;
    int end_index;

    enum side mover;
    int ply; /* moves since position_set(), less than MAX_PLY */
    struct ply_state plies[MAX_PLY];
    struct change changes[MAX_CHANGES];
};

struct index_list {
    int count;
    int16_t indexes[BOARD_MAX_CELLS];
};

/* The game's k must be five. */
void position_set(struct position *position, struct pattern_library *library,
                  const struct game *game);
void position_play(struct position *position, int index);
void position_undo(struct position *position);

/* The cells where `side` has at least this threat, which is THREAT_FOUR or better. */
void position_list_fours(const struct position *position, enum side side, enum threat least,
                         struct index_list *list);

/* The free cells that share a possible five with some stone. Others are never worth playing. */
void position_list_active(const struct position *position, struct index_list *list);

/* Those of them where either side could make at least an open two. The rest are seldom the best. */
void position_list_lively(const struct position *position, struct index_list *list);

bool position_is_foul(const struct position *position, enum side side, int index);

static inline bool features_are_active(union features features)
{
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX;
    return (features.all & ~(each_byte * (FIRST_STONE_FEATURE - 1))) != 0;
}

static inline bool cell_is_lively(const struct cell_state *state)
{
    return (state->shapes[SIDE_O] | state->shapes[SIDE_X]) != 0;
}

static inline const struct ply_state *position_now(const struct position *position)
{
    return &position->plies[position->ply];
}

static inline bool position_has(const struct position *position, enum side side, enum threat threat)
{
    return position_now(position)->threat_counts[side][threat] > 0;
}

/* The move this many plies ago, from 0, or NO_MOVE if that was before position_set(). */
static inline int position_past_move(const struct position *position, int ago)
{
    return ago < position->ply ? position->plies[position->ply - ago].last_move : NO_MOVE;
}

static inline int position_index(const struct position *position, struct cell cell)
{
    return position->first_index + cell.row * position->stride + cell.col;
}

static inline struct cell position_cell(const struct position *position, int index)
{
    int offset = index - position->first_index;
    return cell_at(offset % position->stride, offset / position->stride);
}

static inline void index_list_add(struct index_list *list, int index)
{
    list->indexes[list->count++] = (int16_t)index;
}

static inline bool index_list_has(const struct index_list *list, int index)
{
    for (int i = 0; i < list->count; i++)
        if (list->indexes[i] == index)
            return true;
    return false;
}
