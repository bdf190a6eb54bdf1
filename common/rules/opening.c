#include "common/rules/opening.h"

#include <stdlib.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

/* clang-format off */
#define PLACE(seat) {.act = ACT_STONE, .by = (seat), .zone = {0, BOARD_MAX}}
#define PLACE_WITHIN(nearest, farthest) {.act = ACT_STONE, .by = SEAT_NONE, .zone = {nearest, farthest}}
#define CHOOSE(seat, more) {.act = ACT_CHOICE, .by = (seat), .zone = {0, BOARD_MAX}, .more_steps = (more)}

const struct opening OPENINGS[OPENING_COUNT] = {
    {"none", "stones go anywhere", 0, {{0}}},
    {"pro", "o starts in the centre, and plays next outside the central 5x5", 3,
     {PLACE_WITHIN(0, 0), PLACE(SEAT_NONE), PLACE_WITHIN(3, BOARD_MAX)}},
    {"longpro", "o starts in the centre, and plays next outside the central 7x7", 3,
     {PLACE_WITHIN(0, 0), PLACE(SEAT_NONE), PLACE_WITHIN(4, BOARD_MAX)}},
    {"swap", "one player places three stones, and the other picks a side", 4,
     {PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), CHOOSE(SEAT_SECOND, 0)}},
    {"swap2", "like swap, but the second player may add two stones and pass the choice back", 7,
     {PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), PLACE(SEAT_FIRST), CHOOSE(SEAT_SECOND, 3),
      PLACE(SEAT_SECOND), PLACE(SEAT_SECOND), CHOOSE(SEAT_FIRST, 0)}},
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
        return true;
    case FAMILY_CONNECT6:
        return false;
    }
    return false;
}

bool opening_suits(const struct opening *opening, struct variant variant)
{
    if (opening->step_count == 0)
        return true;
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

static bool has_choice_from(const struct opening *opening, int first)
{
    for (int i = first; i < opening->step_count; i++)
        if (opening->steps[i].act == ACT_CHOICE)
            return true;
    return false;
}

struct turn opening_turn(const struct opening *opening, struct opening_progress progress,
                         enum side stone)
{
    const struct opening_step *step =
        progress.step < opening->step_count ? &opening->steps[progress.step] : &FREE_PLAY;
    enum seat owner = (stone == SIDE_O) != progress.swapped ? SEAT_FIRST : SEAT_SECOND;
    return (struct turn){
        .seat = step->by == SEAT_NONE ? owner : step->by,
        .zone = step->zone,
        .may_choose = step->act == ACT_CHOICE,
        .may_ask_more = step->more_steps > 0,
        .settled = !has_choice_from(opening, progress.step),
        .swapped = progress.swapped,
    };
}

struct opening_progress opening_advance(const struct opening *opening,
                                        struct opening_progress progress, enum side stone,
                                        struct act act)
{
    if (progress.step >= opening->step_count)
        return progress;
    int skipped = 0;
    if (act.kind == ACT_CHOICE && act.choice != CHOICE_MORE) {
        enum seat chooser = opening_turn(opening, progress, stone).seat;
        progress.swapped = (chooser == SEAT_FIRST) != (act.choice == CHOICE_O);
        skipped = opening->steps[progress.step].more_steps;
    }
    progress.step = (uint8_t)(progress.step + 1 + skipped);
    return progress;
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
