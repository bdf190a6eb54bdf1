#include "common/engine/five/position.h"

#include <string.h>

#include "common/rules/renju.h"

static inline void count_threat(struct ply_state *now, int index, enum side side, uint8_t before,
                                uint8_t after)
{
    now->threat_counts[side][before]--;
    now->threat_counts[side][after]++;
    uint64_t flips = (before >= THREAT_FOUR) != (after >= THREAT_FOUR);
    now->fours[side][(unsigned)index / 64] ^= flips << (unsigned)index % 64;
}

/* Gives a cell one new ray, and all that follows from it. */
static inline void set_ray(const struct patterns *patterns, struct cell_state *state,
                           enum side side, unsigned heading, uint8_t ray)
{
    /* A pattern is the same from either end. */
    struct pattern pattern = patterns->lines[ray][state->rays[side][heading ^ 1]];
    unsigned shift = SHAPE_BITS * (heading / 2);
    int shapes = (state->shapes[side] & ~(SHAPE_MASK << shift)) | pattern.shape << shift;
    state->rays[side][heading] = ray;
    state->features.of[side][heading / 2] = pattern.feature;
    state->shapes[side] = (uint16_t)shapes;
    state->threats[side] = patterns->threats[shapes];
}

/* A byte for each heading, with a bit for each free cell on the side's ray. */
static inline uint64_t free_steps(const struct cell_state *state, enum side side)
{
    uint64_t rays = 0;
#pragma GCC unroll 8
    for (int heading = 0; heading < HEADING_COUNT; heading++)
        rays |= (uint64_t)state->rays[side][heading] << 8 * heading;
    /* In all eight at once, sets each bit below the one that marks the end. */
    const uint64_t steps = UINT64_MAX / UINT8_MAX * ((1 << RAY_REACH) - 1);
    uint64_t within = rays >> 1 & steps;
    within |= within >> 1 & steps;
    within |= (within >> 2 | within >> 3) & steps;
    return within & ~rays;
}

/* The hottest loop of all, so it has no branch but its own. Returns the end of the changes. */
static inline __attribute__((always_inline)) struct change *
show_stone(struct position *position, int index, enum side side, struct change *change)
{
    enum side enemy = side_other(side);
    const struct patterns *own = position->patterns[side];
    const struct patterns *other = position->patterns[enemy];
    struct cell_state *taken = &position->cells[index];

    /* The cells that see the stone are those that it sees, as either side. */
    for (uint64_t steps = free_steps(taken, side) | free_steps(taken, enemy); steps != 0;
         steps &= steps - 1, change++) {
        unsigned bit = (unsigned)__builtin_ctzll(steps);
        unsigned step = bit % 8;
        unsigned back = bit / 8 ^ 1;
        int near = index + position->offsets[bit];
        struct cell_state *state = &position->cells[near];
        change->before = *state;
        change->index = (int16_t)near;
        change->direction = (uint8_t)(back / 2);
        set_ray(own, state, side, back, own->with_own[step][state->rays[side][back]]);
        set_ray(other, state, enemy, back, other->with_enemy[step][state->rays[enemy][back]]);
    }
    *taken = (struct cell_state){0};
    return change;
}

static void place(struct position *position, struct ply_state *now, int index)
{
    struct change *change = &position->changes[now->change_count];
    change->before = position->cells[index];
    change->index = (int16_t)index;
    change->direction = 0;
    const struct change *end = position->mover == SIDE_O
                                   ? show_stone(position, index, SIDE_O, change + 1)
                                   : show_stone(position, index, SIDE_X, change + 1);
    /* Few threats change, and which do is hard to predict, so they are listed without a branch. */
    const struct change *threatening[MAX_CHANGES / MAX_PLY];
    int count = 0;
    for (; change < end; change++) {
        const struct cell_state *state = &position->cells[change->index];
        change->after = state->features;
        threatening[count] = change;
        count += memcmp(state->threats, change->before.threats, sizeof state->threats) != 0;
    }
    for (int i = 0; i < count; i++) {
        int changed = threatening[i]->index;
        for (enum side side = SIDE_O; side <= SIDE_X; side++)
            count_threat(now, changed, side, threatening[i]->before.threats[side],
                         position->cells[changed].threats[side]);
    }
    now->change_count = (int)(end - position->changes);
    now->key ^= stone_key(index, position->mover);
    now->last_move = index;
}

static void set_geometry(struct position *position, const struct board *board)
{
    position->stride = board->width + RAY_REACH;
    position->first_index = RAY_REACH * position->stride + RAY_REACH;
    position->end_index = position->first_index + board->height * position->stride;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        position->steps[i] = DIRECTIONS[i].row * position->stride + DIRECTIONS[i].col;
        for (int step = 0; step < RAY_REACH; step++) {
            position->offsets[8 * 2 * i + step] = -(step + 1) * position->steps[i];
            position->offsets[8 * (2 * i + 1) + step] = (step + 1) * position->steps[i];
        }
    }
}

/* A cell's ray is its neighbour's, one step longer. `owners` has 0 off the board, else side + 1. */
static void trace_rays(struct position *position, const uint8_t *owners, enum side side,
                       unsigned heading)
{
    const struct patterns *patterns = position->patterns[side];
    int offset = position->offsets[8 * heading];
    int count = position->end_index - position->first_index;
    int order = offset < 0 ? 1 : -1;
    int index = offset < 0 ? position->first_index : position->end_index - 1;
    uint8_t rays[INDEX_COUNT];
    unsigned far = 1U << position->reach;
    for (; count > 0; count--, index += order) {
        int owner = owners[index + offset];
        if (owners[index] == 0)
            continue;
        unsigned ray = 1;
        if (owner == (int)side_other(side) + 1) {
            ray = patterns->with_enemy[0][far];
        } else if (owner != 0) {
            unsigned next = rays[index + offset];
            ray = (next % RAY_ENDS_AT_ENEMY) << 1 | (owner == (int)side + 1);
            ray = ray >= far ? ray % far | far : ray | (next & RAY_ENDS_AT_ENEMY);
        }
        rays[index] = (uint8_t)ray;
        if (owners[index] == SIDE_NONE + 1)
            set_ray(patterns, &position->cells[index], side, heading, (uint8_t)ray);
    }
}

static void set_stones(struct position *position, struct ply_state *now)
{
    const struct board *board = &position->board;
    uint8_t owners[INDEX_COUNT] = {0};
    memset(position->cells, 0, sizeof position->cells);
    for (int row = 0; row < board->height; row++) {
        for (int col = 0; col < board->width; col++) {
            int index = position_index(position, cell_at(col, row));
            enum side stone = board_stone(board, cell_at(col, row));
            owners[index] = (uint8_t)(stone + 1);
            position->cells[index].is_free = stone == SIDE_NONE;
            now->key ^= stone == SIDE_NONE ? 0 : stone_key(index, stone);
        }
    }
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        for (unsigned heading = 0; heading < HEADING_COUNT; heading++)
            trace_rays(position, owners, side, heading);
        for (int index = position->first_index; index < position->end_index; index++)
            if (position->cells[index].threats[side] != THREAT_NONE)
                count_threat(now, index, side, THREAT_NONE, position->cells[index].threats[side]);
    }
}

void position_set(struct position *position, struct pattern_library *library,
                  const struct game *game)
{
    const struct rule *rule = game->variant.rule;
    bool is_plain = rule->wins[SIDE_O] == RUN_K_OR_MORE && rule->wins[SIDE_X] == RUN_K_OR_MORE;
    position->patterns[SIDE_O] = patterns_for(library, rule, SIDE_O);
    position->patterns[SIDE_X] = patterns_for(library, rule, SIDE_X);
    position->board = game->board;
    position->reach = is_plain ? RAY_REACH - 1 : RAY_REACH;
    position->mover = rule_stone(rule, game_ply(game));
    position->ply = 0;
    position->plies[0] = (struct ply_state){.key = transposition_base_key(game)};
    set_geometry(position, &game->board);
    set_stones(position, &position->plies[0]);
}

/* Only the judge of fouls reads the plain board. */
static void mirror(struct position *position, int index, enum side side)
{
    if (position->patterns[SIDE_O]->has_fouls)
        board_set(&position->board, position_cell(position, index), side);
}

void position_play(struct position *position, int index)
{
    struct ply_state *now = &position->plies[++position->ply];
    /* In parts, as gcc copies the whole with an instruction that is slow to start. */
    memcpy(now, now - 1, offsetof(struct ply_state, fours));
    memcpy(now->fours[SIDE_O], now[-1].fours[SIDE_O], sizeof *now->fours);
    memcpy(now->fours[SIDE_X], now[-1].fours[SIDE_X], sizeof *now->fours);
    place(position, now, index);
    mirror(position, index, position->mover);
    position->mover = side_other(position->mover);
}

void position_undo(struct position *position)
{
    const struct ply_state *now = &position->plies[position->ply--];
    for (int i = now[-1].change_count; i < now->change_count; i++)
        position->cells[position->changes[i].index] = position->changes[i].before;
    mirror(position, now->last_move, SIDE_NONE);
    position->mover = side_other(position->mover);
}

void position_list_fours(const struct position *position, enum side side, enum threat least,
                         struct index_list *list)
{
    const uint64_t *words = position_now(position)->fours[side];
    list->count = 0;
    for (int word = position->first_index / 64; word * 64 < position->end_index; word++) {
        for (uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
            int index = word * 64 + __builtin_ctzll(bits);
            if (position->cells[index].threats[side] >= least)
                index_list_add(list, index);
        }
    }
}

void position_list_active(const struct position *position, struct index_list *list)
{
    /* Without a branch, which would be a guess every time. An active cell implies a taken one. */
    int count = 0;
    for (int index = position->first_index; index < position->end_index; index++) {
        list->indexes[count] = (int16_t)index;
        count += features_are_active(position->cells[index].features);
    }
    list->count = count;
}

void position_list_lively(const struct position *position, struct index_list *list)
{
    int count = 0;
    for (int index = position->first_index; index < position->end_index; index++) {
        list->indexes[count] = (int16_t)index;
        count += cell_is_lively(&position->cells[index]);
    }
    list->count = count;
}

bool position_is_foul(const struct position *position, enum side side, int index)
{
    if (!position->patterns[side]->has_fouls)
        return false;
    const struct cell_state *state = &position->cells[index];
    /* A three can be false because of other lines, which the tables cannot see. */
    return state->threats[side] == THREAT_FOUL ||
           (state->threats[side] != THREAT_NONE &&
            count_shapes(state->shapes[side], SHAPE_OPEN_THREE) > 1 &&
            renju_foul(&position->board, position_cell(position, index)) != FOUL_NONE);
}
