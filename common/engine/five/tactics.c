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
            if (index_list_has(answers, defences->indexes[j]))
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
        if (position->cells[index].is_free && !index_list_has(&likely, index))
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

/* Whether the cell has at least `least` in some direction but this one. */
static bool has_shape_across(const struct cell_state *state, enum side side, int direction,
                             enum shape least)
{
    for (int other = 0; other < DIRECTION_COUNT; other++)
        if (other != direction && shape_towards(state->shapes[side], other) >= least)
            return true;
    return false;
}

/*
 * Whether the lesser shapes of a four at `index` reach a cell where they would cross another.
 * Most don't, and then the run ends there, which is far quicker to see than to play out.
 */
static bool four_leads_on(const struct position *position, int index)
{
    enum side mover = position->mover;
    const struct cell_state *state = &position->cells[index];
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        enum shape shape = shape_towards(state->shapes[mover], heading / 2);
        if (shape == SHAPE_NONE || shape >= SHAPE_FOUR)
            continue;
        /* Where the enemy has fouls, a lone four can win. */
        if (shape != SHAPE_OPEN_TWO && has_fouls(position, side_other(mover)))
            return true;
        enum shape least = shape == SHAPE_OPEN_TWO ? SHAPE_OPEN_THREE : SHAPE_THREE;
        int steps = min_int(ray_length(state->rays[mover][heading]), FIVE - 1);
        for (int step = 0; step < steps; step++)
            if (has_shape_across(&position->cells[index + position->offsets[8 * heading + step]],
                                 mover, heading / 2, least))
                return true;
    }
    return false;
}

struct hunt {
    struct position *position;
    struct search_limit *limit;
    int64_t last_node;
    struct index_list *path; /* the cells of the win, if they are wanted */
};

static void add_to_path(struct hunt *hunt, int index)
{
    if (hunt->path && !index_list_has(hunt->path, index))
        index_list_add(hunt->path, index);
}

static void add_forks_to_path(struct hunt *hunt)
{
    const struct position *position = hunt->position;
    for (int index = position->first_index; index < position->end_index; index++) {
        enum threat threat = position->cells[index].threats[position->mover];
        if (threat == THREAT_DOUBLE_THREE || threat >= THREAT_FOUR_THREE)
            add_to_path(hunt, index);
    }
}

static int hunt_fours(struct hunt *hunt, int last_four);

static int play_four(struct hunt *hunt, int index, int block)
{
    struct position *position = hunt->position;
    search_limit_count_node(hunt->limit);
    position_play(position, index);
    int plies = 0;
    if (position_is_foul(position, position->mover, block)) {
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

static int try_four(struct hunt *hunt, int index)
{
    struct position *position = hunt->position;
    enum side mover = position->mover;
    enum side enemy = side_other(mover);
    enum threat threat = position->cells[index].threats[mover];
    if (position_is_foul(position, mover, index))
        return 0;
    if (threat == THREAT_UNSTOPPABLE) {
        add_to_path(hunt, index);
        return 3;
    }

    struct index_list blocks;
    blocks.count = 0;
    add_spoilers(position, mover, index, &blocks);
    if (blocks.count != 1)
        return 0;
    int block = blocks.indexes[0];
    enum threat counter = position->cells[block].threats[enemy];
    bool may_trap = has_fouls(position, enemy) && counter != THREAT_NONE;
    int plies = 0;
    if (threat == THREAT_FOUR_THREE && counter < THREAT_FOUR && !has_fouls(position, mover))
        plies = 5;
    else if (may_trap || threat == THREAT_FOUR_THREE ||
             (threat == THREAT_FOUR_AND_MORE &&
              (counter >= THREAT_FOUR || four_leads_on(position, index))))
        plies = play_four(hunt, index, block);
    if (plies > 0) {
        add_to_path(hunt, index);
        add_to_path(hunt, block);
    }
    return plies;
}

static int hunt_fours(struct hunt *hunt, int last_four)
{
    struct position *position = hunt->position;
    enum side mover = position->mover;
    int plies = tactics_plain_win(position);
    if (plies > 0 && hunt->path)
        add_forks_to_path(hunt);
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

static int start_hunt(struct position *position, struct search_limit *limit,
                      struct index_list *path)
{
    return hunt_fours(&(struct hunt){position, limit, limit->nodes + NODES_FOR_FOURS, path},
                      NO_MOVE);
}

int tactics_win_by_fours(struct position *position, struct search_limit *limit)
{
    return start_hunt(position, limit, NULL);
}

static bool loses_after_a_pass(struct position *position, struct search_limit *limit,
                               struct index_list *path)
{
    position->mover = side_other(position->mover);
    int plies = start_hunt(position, limit, path);
    position->mover = side_other(position->mover);
    return plies > 0;
}

enum danger tactics_danger(struct position *position, enum pressure pressure,
                           struct search_limit *limit)
{
    if (pressure != PRESSURE_NONE)
        return DANGER_THREE;
    return loses_after_a_pass(position, limit, NULL) ? DANGER_FOURS : DANGER_NONE;
}

void tactics_list_enemy_path(struct position *position, struct search_limit *limit,
                             struct index_list *path)
{
    path->count = 0;
    loses_after_a_pass(position, limit, path);
}
