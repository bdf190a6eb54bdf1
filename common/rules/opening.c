#include "common/rules/opening.h"

#include <stdlib.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

const struct opening OPENINGS[OPENING_COUNT] = {
    {.name = "none", .summary = "stones go anywhere"},
    {
        .name = "pro",
        .summary = "o starts in the centre, and plays next outside the central 5x5",
        .zone_count = 3,
        .zones = {{0, 0}, {0, BOARD_MAX}, {3, BOARD_MAX}},
    },
    {
        .name = "longpro",
        .summary = "o starts in the centre, and plays next outside the central 7x7",
        .zone_count = 3,
        .zones = {{0, 0}, {0, BOARD_MAX}, {4, BOARD_MAX}},
    },
    {
        .name = "swap",
        .summary = "one player places three stones, and the other picks a side",
        .decision_count = 1,
        .decisions = {{.after_moves = 3}},
    },
    {
        .name = "swap2",
        .summary = "like swap, but the second player may add two stones and pass the choice back",
        .decision_count = 2,
        .decisions = {{.after_moves = 3, .may_ask_more = true}, {.after_moves = 5}},
    },
};

static const char *const CHOICE_NAMES[] = {
    [CHOICE_O] = "o", [CHOICE_X] = "x", [CHOICE_MORE] = "more"};

const struct opening *opening_find(const char *name)
{
    for (int i = 0; i < OPENING_COUNT; i++)
        if (keyword_is(name, OPENINGS[i].name))
            return &OPENINGS[i];
    return NULL;
}

bool opening_suits(const struct opening *opening, struct variant variant)
{
    if (opening->zone_count == 0 && opening->decision_count == 0)
        return true;
    /* With three to win, the opening's own stones could end the game. */
    if (variant.rule->stones_per_turn != 1 || variant.k < 4)
        return false;
    for (int i = 0; i < opening->zone_count; i++) {
        int needed = 2 * opening->zones[i].nearest + 1;
        if (variant.width < needed || variant.height < needed)
            return false;
    }
    return true;
}

struct duty opening_duty(const struct opening *opening, const struct rule *rule,
                         struct choices choices, int move_count)
{
    enum seat placer = SEAT_FIRST;
    bool swapped = false;
    for (int i = 0; i < opening->decision_count; i++) {
        struct decision decision = opening->decisions[i];
        enum seat chooser = seat_other(placer);
        if (move_count < decision.after_moves)
            return (struct duty){.seat = placer};
        if (i >= choices.count)
            return (struct duty){
                .seat = chooser, .may_choose = true, .may_ask_more = decision.may_ask_more};
        if (choices.made[i] != CHOICE_MORE) {
            swapped = (chooser == SEAT_FIRST) != (choices.made[i] == CHOICE_O);
            break;
        }
        placer = chooser;
    }
    bool first_moves = (rule_stone(rule, move_count) == SIDE_O) != swapped;
    return (struct duty){
        .seat = first_moves ? SEAT_FIRST : SEAT_SECOND, .settled = true, .swapped = swapped};
}

struct choices opening_rewind(const struct opening *opening, struct choices choices, int move_count)
{
    while (choices.count > 0 && opening->decisions[choices.count - 1].after_moves > move_count)
        choices.made[--choices.count] = 0;
    return choices;
}

bool opening_allows(const struct opening *opening, const struct game *game, struct cell cell)
{
    if (game->move_count >= opening->zone_count)
        return true;
    struct zone zone = opening->zones[game->move_count];
    struct cell centre = board_centre(&game->board);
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
