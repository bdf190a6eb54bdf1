#include "common/engine/five/tactics.h"

#include <stdlib.h>

/* Many fours in a row can be played in many orders, and the main search can share the work. */
enum { NODES_FOR_FOURS = 100 };

static bool has_fouls(const struct position *position, enum side side)
{
    return position->patterns[side]->has_fouls;
}

static bool can_play_unstoppable(const struct position *position, enum side side)
{
    if (!position_has(position, side, THREAT_UNSTOPPABLE))
        return false;
    if (!has_fouls(position, side))
        return true;
    struct index_list cells;
    position_list_fours(position, side, THREAT_UNSTOPPABLE, &cells);
    for (int i = 0; i < cells.count; i++)
        if (!position_is_foul(position, side, cells.indexes[i]))
            return true;
    return false;
}

static bool can_play_four(const struct position *position, enum side side)
{
    int count = 0;
    for (int threat = THREAT_FOUR; threat < THREAT_COUNT; threat++)
        count += position_now(position)->threat_counts[side][threat];
    return count > 0;
}

enum pressure tactics_pressure(const struct position *position)
{
    enum side enemy = side_other(position->mover);
    if (position_has(position, enemy, THREAT_FIVE))
        return PRESSURE_FOUR;
    return can_play_unstoppable(position, enemy) ? PRESSURE_THREE : PRESSURE_NONE;
}

int tactics_plain_win(const struct position *position)
{
    enum side mover = position->mover;
    enum side enemy = side_other(mover);
    if (position_has(position, mover, THREAT_FIVE))
        return 1;
    if (position_has(position, enemy, THREAT_FIVE))
        return 0;
    if (can_play_unstoppable(position, mover))
        return 3;
    bool forks = position_has(position, mover, THREAT_FOUR_THREE) ||
                 position_has(position, mover, THREAT_DOUBLE_THREE);
    return forks && !has_fouls(position, mover) && !can_play_four(position, enemy) ? 5 : 0;
}

/* Adds the other cells where an enemy stone would spoil a four or five that `side` makes here. */
static void add_spoilers(const struct position *position, enum side side, int index,
                         struct index_list *list)
{
    const struct patterns *patterns = position->patterns[side];
    const struct cell_state *state = &position->cells[index];
    enum shape least = state->threats[side] == THREAT_FIVE ? SHAPE_FIVE : SHAPE_FOUR;
    if (least == SHAPE_FIVE && !blocked_ends_matter(patterns->wins))
        return;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        enum shape shape = shape_towards(state->shapes[side], direction);
        if (shape < least)
            continue;
        unsigned back = state->rays[side][2 * direction];
        unsigned ahead = state->rays[side][2 * direction + 1];
        for (int step = 0; step < position->reach; step++) {
            const uint8_t *blocked = patterns->with_enemy[step];
            int offset = (step + 1) * position->steps[direction];
            if (ray_is_free(back, step) && patterns->lines[blocked[back]][ahead].shape != shape)
                index_list_add(list, index - offset);
            if (ray_is_free(ahead, step) && patterns->lines[back][blocked[ahead]].shape != shape)
                index_list_add(list, index + offset);
        }
    }
}

static bool list_has(const struct index_list *list, int index)
{
    for (int i = 0; i < list->count; i++)
        if (list->indexes[i] == index)
            return true;
    return false;
}

/* The cells that take or spoil every cell where the enemy has this threat. */
static void list_defences(const struct position *position, enum threat threat,
                          struct index_list *defences)
{
    enum side enemy = side_other(position->mover);
    struct index_list dangers;
    position_list_fours(position, enemy, threat, &dangers);
    defences->count = 0;
    bool is_first = true;
    for (int i = 0; i < dangers.count; i++) {
        if (position_is_foul(position, enemy, dangers.indexes[i]))
            continue;
        struct index_list others;
        struct index_list *answers = is_first ? defences : &others;
        answers->count = 0;
        index_list_add(answers, dangers.indexes[i]);
        add_spoilers(position, enemy, dangers.indexes[i], answers);
        is_first = false;

        int kept = 0;
        for (int j = 0; j < defences->count; j++)
            if (list_has(answers, defences->indexes[j]))
                defences->indexes[kept++] = defences->indexes[j];
        defences->count = kept;
    }
}

void tactics_list_moves(const struct position *position, enum pressure pressure,
                        struct index_list *moves)
{
    if (pressure == PRESSURE_NONE) {
        position_list_active(position, moves);
    } else if (pressure == PRESSURE_FOUR) {
        list_defences(position, THREAT_FIVE, moves);
    } else {
        struct index_list defences;
        list_defences(position, THREAT_UNSTOPPABLE, &defences);
        position_list_fours(position, position->mover, THREAT_FOUR, moves);
        for (int i = 0; i < defences.count; i++)
            if (position->cells[defences.indexes[i]].threats[position->mover] < THREAT_FOUR)
                index_list_add(moves, defences.indexes[i]);
    }
}

/* A stone anywhere might make a false three real, and so a foul of the enemy's open four. */
static bool threat_may_become_foul(const struct position *position)
{
    enum side enemy = side_other(position->mover);
    if (!has_fouls(position, enemy))
        return false;
    struct index_list dangers;
    position_list_fours(position, enemy, THREAT_UNSTOPPABLE, &dangers);
    for (int i = 0; i < dangers.count; i++)
        if (count_shapes(position->cells[dangers.indexes[i]].shapes[enemy], SHAPE_OPEN_THREE) > 1)
            return true;
    return false;
}

void tactics_list_unlikely_moves(const struct position *position, enum pressure pressure,
                                 struct index_list *moves)
{
    moves->count = 0;
    if (pressure == PRESSURE_FOUR ||
        (pressure == PRESSURE_THREE && !threat_may_become_foul(position)))
        return;
    struct index_list likely;
    tactics_list_moves(position, pressure, &likely);
    for (int index = position->first_index; index < position->end_index; index++)
        if (position->cells[index].is_free && !list_has(&likely, index))
            index_list_add(moves, index);
}

/* Whether the four at `index` needs the stone at `earlier`. */
static bool builds_on(const struct position *position, int index, int earlier)
{
    unsigned shapes = position->cells[index].shapes[position->mover];
    int distance = abs(index - earlier);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int step = abs(position->steps[direction]);
        if (shape_towards(shapes, direction) >= SHAPE_FOUR && distance < FIVE * step &&
            distance % step == 0)
            return true;
    }
    return false;
}

struct hunt {
    struct position *position;
    struct search_limit *limit;
    int64_t last_node;
};

static int hunt_fours(struct hunt *hunt, int last_four);

static int try_four(struct hunt *hunt, int index)
{
    struct position *position = hunt->position;
    enum side mover = position->mover;
    enum side enemy = side_other(mover);
    enum threat threat = position->cells[index].threats[mover];
    if (position_is_foul(position, mover, index))
        return 0;
    if (threat == THREAT_UNSTOPPABLE)
        return 3;

    struct index_list blocks;
    blocks.count = 0;
    add_spoilers(position, mover, index, &blocks);
    if (blocks.count != 1)
        return 0;
    int block = blocks.indexes[0];
    enum threat counter = position->cells[block].threats[enemy];
    if (threat == THREAT_FOUR_THREE && counter < THREAT_FOUR && !has_fouls(position, mover))
        return 5;
    bool may_trap = has_fouls(position, enemy) && counter != THREAT_NONE;
    if (threat == THREAT_FOUR && !may_trap)
        return 0;

    search_limit_count_node(hunt->limit);
    position_play(position, index);
    int plies = 0;
    if (position_is_foul(position, enemy, block)) {
        plies = 3;
    } else {
        search_limit_count_node(hunt->limit);
        position_play(position, block);
        int rest = hunt_fours(hunt, index);
        plies = rest > 0 ? rest + 2 : 0;
        position_undo(position);
    }
    position_undo(position);
    return plies;
}

static int hunt_fours(struct hunt *hunt, int last_four)
{
    struct position *position = hunt->position;
    enum side mover = position->mover;
    int plies = tactics_plain_win(position);
    if (plies > 0 || position->ply + 2 >= MAX_PLY)
        return plies;

    struct index_list fours;
    if (position_has(position, side_other(mover), THREAT_FIVE)) {
        /* The block made a four of its own. The hunt goes on only if the answer is a four too. */
        position_list_fours(position, side_other(mover), THREAT_FIVE, &fours);
        bool goes_on =
            fours.count == 1 && position->cells[fours.indexes[0]].threats[mover] >= THREAT_FOUR;
        return goes_on ? try_four(hunt, fours.indexes[0]) : 0;
    }

    enum threat least = has_fouls(position, side_other(mover)) ? THREAT_FOUR : THREAT_FOUR_AND_MORE;
    position_list_fours(position, mover, least, &fours);
    for (int i = 0; i < fours.count && plies == 0 && hunt->limit->nodes < hunt->last_node; i++)
        if (last_four == NO_MOVE || builds_on(position, fours.indexes[i], last_four))
            plies = try_four(hunt, fours.indexes[i]);
    return plies;
}

int tactics_win_by_fours(struct position *position, struct search_limit *limit)
{
    struct hunt hunt = {position, limit, limit->nodes + NODES_FOR_FOURS};
    return hunt_fours(&hunt, NO_MOVE);
}

bool tactics_faces_fours(struct position *position, struct search_limit *limit)
{
    position->mover = side_other(position->mover);
    int plies = tactics_win_by_fours(position, limit);
    position->mover = side_other(position->mover);
    return plies > 0;
}
