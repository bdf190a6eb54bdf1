#include "common/rules/opening.h"

#include <stdlib.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

/* clang-format off */
#define PLACE(seat) {.act = ACT_STONE, .by = (seat), .zone = {0, BOARD_MAX}}
#define PLACE_WITHIN(nearest, farthest) {.act = ACT_STONE, .by = SEAT_NONE, .zone = {nearest, farthest}}
#define FIRST_PLACES_WITHIN(farthest) {.act = ACT_STONE, .by = SEAT_FIRST, .zone = {0, farthest}}
#define PLACE_OR_PROPOSE(farthest, count) {.act = ACT_STONE, .by = SEAT_NONE, .zone = {0, farthest}, .or_propose = (count)}
#define CHOOSE(seat, more) {.act = ACT_CHOICE, .by = (seat), .more_steps = (more)}
#define MAY_SWAP CHOOSE(SEAT_NONE, 0)
#define DECLARE {.act = ACT_DECLARATION, .by = SEAT_NONE, .zone = {0, BOARD_MAX}}
#define PROPOSE {.act = ACT_PROPOSAL, .by = SEAT_NONE, .zone = {0, BOARD_MAX}}

const struct opening OPENINGS[OPENING_COUNT] = {
    {"none", "stones go anywhere", false, 0, {{0}}},
    {"pro", "o starts in the centre, and plays next outside the central 5x5", false, 3,
     {PLACE_WITHIN(0, 0), PLACE(SEAT_NONE), PLACE_WITHIN(3, BOARD_MAX)}},
    {"longpro", "o starts in the centre, and plays next outside the central 7x7", false, 3,
     {PLACE_WITHIN(0, 0), PLACE(SEAT_NONE), PLACE_WITHIN(4, BOARD_MAX)}},
    {"swap", "one player places three stones, and the other picks a side", false, 4,
     {PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), CHOOSE(SEAT_SECOND, 0)}},
    {"swap2", "like swap, but the second player may add two stones and pass the choice back", false, 7,
     {PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), CHOOSE(SEAT_SECOND, 3),
      PLACE(SEAT_SECOND), PLACE(SEAT_SECOND), CHOOSE(SEAT_FIRST, 0)}},
    {"taraguchi10", "five stones near the centre, each with a swap; or ten fifths to pick from", true, 11,
     {PLACE_WITHIN(0, 0), MAY_SWAP, PLACE_WITHIN(0, 1), MAY_SWAP, PLACE_WITHIN(0, 2), MAY_SWAP,
      PLACE_WITHIN(0, 3), MAY_SWAP, PLACE_OR_PROPOSE(4, 10), MAY_SWAP, PLACE(SEAT_NONE)}},
    {"soosyrv8", "three stones, a swap, a fourth, a swap, and up to eight fifths to pick from", true, 9,
     {FIRST_PLACES_WITHIN(0), FIRST_PLACES_WITHIN(1), FIRST_PLACES_WITHIN(2), MAY_SWAP,
      PLACE(SEAT_NONE), DECLARE, MAY_SWAP, PROPOSE, PLACE(SEAT_NONE)}},
};

/* What every step is once the script has run out. */
static const struct opening_step FREE_PLAY = PLACE(SEAT_NONE);
/* clang-format on */

static const char *const CHOICE_NAMES[] = {
    [CHOICE_O] = "o", [CHOICE_X] = "x", [CHOICE_MORE] = "more"};

const struct opening *opening_find(const char *name)
{
    for (int i = 0; i < OPENING_COUNT; i++)
        if (keyword_is(name, OPENINGS[i].name))
            return &OPENINGS[i];
    return NULL;
}

static bool family_has_openings(enum family family)
{
    switch (family) {
    case FAMILY_GOMOKU:
    case FAMILY_RENJU:
    case FAMILY_PENTE:
        return true;
    case FAMILY_CONNECT6:
    case FAMILY_CONNECT4:
        return false;
    }
    return false;
}

bool opening_suits(const struct opening *opening, struct variant variant)
{
    if (opening->step_count == 0)
        return true;
    if (opening->is_championship)
        return rule_has_fouls(variant.rule) && variant_is_usual(variant);
    /* With three to win, the opening's own stones could end the game. */
    if (!family_has_openings(variant.rule->family) || variant.k < 4)
        return false;
    for (int i = 0; i < opening->step_count; i++) {
        int needed = 2 * opening->steps[i].zone.nearest + 1;
        if (variant.width < needed || variant.height < needed)
            return false;
    }
    return true;
}

static bool only_stones_from(const struct opening *opening, int first)
{
    for (int i = first; i < opening->step_count; i++)
        if (opening->steps[i].act != ACT_STONE)
            return false;
    return true;
}

static const struct opening_step *step_at(const struct opening *opening,
                                          struct opening_progress progress)
{
    return progress.step < opening->step_count ? &opening->steps[progress.step] : &FREE_PLAY;
}

static uint8_t cells_to_propose(const struct opening_step *step, struct opening_progress progress)
{
    if (step->act == ACT_PROPOSAL)
        return progress.declared;
    return progress.just_swapped ? 0 : step->or_propose;
}

static bool awaits_pick(const struct opening_step *step, struct opening_progress progress)
{
    return progress.proposed > 0 && progress.proposed == cells_to_propose(step, progress);
}

static enum seat owner_of(enum side stone, struct opening_progress progress)
{
    return (stone == SIDE_O) != progress.swapped ? SEAT_FIRST : SEAT_SECOND;
}

static enum seat actor_at(const struct opening_step *step, struct opening_progress progress,
                          enum side stone)
{
    if (step->by != SEAT_NONE)
        return step->by;
    enum seat owner = owner_of(stone, progress);
    /* A stone's opponent says how many cells are proposed for it, and picks among them. */
    return step->act == ACT_DECLARATION || awaits_pick(step, progress) ? seat_other(owner) : owner;
}

struct turn opening_turn(const struct opening *opening, struct opening_progress progress,
                         enum side stone)
{
    const struct opening_step *step = step_at(opening, progress);
    /* Nearly every move of every game, and a server asks several times for each. */
    if (step == &FREE_PLAY)
        return (struct turn){.seat = owner_of(stone, progress),
                             .zone = FREE_PLAY.zone,
                             .may_move = true,
                             .may_pass = opening->is_championship,
                             .settled = true,
                             .swapped = progress.swapped};
    struct turn turn = {
        .seat = actor_at(step, progress, stone),
        .may_choose = step->act == ACT_CHOICE,
        .may_ask_more = step->more_steps > 0,
        .settled = only_stones_from(opening, progress.step),
        .swapped = progress.swapped,
    };
    /* One who may choose may also go straight on to what taking the stone's side would allow. */
    if (turn.may_choose) {
        const struct act kept = {.kind = ACT_CHOICE, .choice = (uint8_t)choice_of_side(stone)};
        progress = opening_advance(opening, progress, stone, kept);
        step = step_at(opening, progress);
    }
    turn.zone = progress.proposed ? FREE_PLAY.zone : step->zone;
    turn.may_move = step->act == ACT_STONE && !progress.proposed;
    turn.may_declare = step->act == ACT_DECLARATION;
    turn.may_pick = awaits_pick(step, progress);
    turn.propose_count = turn.may_pick ? 0 : cells_to_propose(step, progress);
    return turn;
}

struct opening_progress opening_advance(const struct opening *opening,
                                        struct opening_progress progress, enum side stone,
                                        struct act act)
{
    if (progress.step >= opening->step_count)
        return progress;
    const struct opening_step *step = &opening->steps[progress.step];
    struct opening_progress next = progress;
    next.step++;
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        if (progress.proposed && step->or_propose)
            next.step++;
        next.proposed = 0;
        break;
    case ACT_CHOICE:
        if (act.choice == CHOICE_MORE)
            break;
        next.swapped = (actor_at(step, progress, stone) == SEAT_FIRST) != (act.choice == CHOICE_O);
        next.step += step->more_steps;
        break;
    case ACT_DECLARATION:
        next.declared = act.declared;
        break;
    case ACT_PROPOSAL:
        next.step = progress.step;
        next.proposed++;
        break;
    case ACT_PASS:
        break;
    }
    next.just_swapped = next.swapped != progress.swapped;
    return next;
}

bool zone_contains(struct zone zone, const struct board *board, struct cell cell)
{
    struct cell centre = board_centre(board);
    int across = abs(cell.col - centre.col);
    int up = abs(cell.row - centre.row);
    int distance = across > up ? across : up;
    return distance >= zone.nearest && distance <= zone.farthest;
}

const char *choice_name(enum choice choice)
{
    return CHOICE_NAMES[choice];
}

bool choice_parse(const char *word, enum choice *choice)
{
    int found = keyword_find(word, CHOICE_NAMES, COUNT_OF(CHOICE_NAMES));
    if (found >= 0)
        *choice = (enum choice)found;
    return found >= 0;
}
