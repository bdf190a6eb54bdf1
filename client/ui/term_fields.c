#include "client/ui/term_fields.h"

#define CHOICE(value, shown)                                                                       \
    {                                                                                              \
        value, shown, NULL                                                                         \
    }

struct form_choice rule_choice(int index)
{
    return index < RULE_COUNT ? (struct form_choice){RULES[index].name, NULL, RULES[index].summary}
                              : (struct form_choice){0};
}

/* The first is no opening, which needs no term. */
struct form_choice opening_choice(int index)
{
    if (index == OPENING_COUNT)
        return (struct form_choice){0};
    const struct opening *opening = &OPENINGS[index];
    return (struct form_choice){index ? opening->name : "", opening->name, opening->summary};
}

const struct form_choice SIZE_CHOICES[] = {
    CHOICE("", "usual"),
    CHOICE("4", "4x4"),
    CHOICE("5", "5x5"),
    CHOICE("7x6", "7x6"),
    CHOICE("9", "9x9"),
    CHOICE("11", "11x11"),
    CHOICE("13", "13x13"),
    CHOICE("15", "15x15"),
    CHOICE("19", "19x19"),
    CHOICE("26", "26x26"),
    {0},
};

const struct form_choice K_CHOICES[] = {
    CHOICE("", "usual"), CHOICE("3", "3"), CHOICE("4", "4"),
    CHOICE("5", "5"),    CHOICE("6", "6"), {0},
};

const struct form_choice FOULS_CHOICES[] = {
    {"", "are refused", "The board marks them, and they can't be played."},
    {"lose", "lose the game", "As in tournaments: nothing marks them."},
    {0},
};

const struct form_choice CLOCK_CHOICES[] = {
    CHOICE("", "none"),
    CHOICE("1+0", "1 min"),
    CHOICE("3+2", "3 min + 2 s"),
    CHOICE("5+3", "5 min + 3 s"),
    CHOICE("10+5", "10 min + 5 s"),
    CHOICE("30+10", "30 min + 10 s"),
    {0},
};

const struct form_choice PERMOVE_CHOICES[] = {
    CHOICE("", "no limit"), CHOICE("10", "10 s"), CHOICE("30", "30 s"), CHOICE("60", "60 s"), {0},
};

const struct form_choice DAYS_CHOICES[] = {
    CHOICE("", "live"),           CHOICE("1", "1 day a move"),    CHOICE("3", "3 days a move"),
    CHOICE("7", "7 days a move"), CHOICE("14", "14 days a move"), {0},
};

const struct form_choice SYSTEM_CHOICES[] = {
    {"swiss", "Swiss", "Each round pairs players with like scores."},
    {"roundrobin", "round robin", "Everyone plays everyone."},
    {0},
};

const struct form_choice ROUNDS_CHOICES[] = {
    CHOICE("", "enough for a winner"),
    CHOICE("3", "3"),
    CHOICE("5", "5"),
    CHOICE("7", "7"),
    CHOICE("9", "9"),
    {0},
};

const struct form_choice CYCLES_CHOICES[] = {CHOICE("", "once"), CHOICE("2", "twice"), {0}};

const struct form_choice PAUSE_CHOICES[] = {
    CHOICE("", "10 s"),
    CHOICE("60", "1 min"),
    CHOICE("300", "5 min"),
    {0},
};

const struct form_choice NOSHOW_CHOICES[] = {
    CHOICE("", "1 min"),
    CHOICE("180", "3 min"),
    CHOICE("600", "10 min"),
    {0},
};

const struct form_choice SIDE_CHOICES[] = {
    CHOICE("", "either"),
    CHOICE("o", "o, first"),
    CHOICE("x", "x, second"),
    {0},
};

const struct form_choice LEVEL_CHOICES[] = {
    CHOICE("1", "1, a child's"),
    CHOICE("1.5", "1.5"),
    CHOICE("2", "2, easy"),
    CHOICE("2.5", "2.5"),
    CHOICE("3", "3, fair"),
    CHOICE("3.5", "3.5"),
    CHOICE("4", "4, strong"),
    CHOICE("4.5", "4.5"),
    CHOICE("5", "5, its best"),
    {"auto", "follows your results", "Half a level up after a win, and down after a loss."},
    {0},
};

const struct form_choice THINK_CHOICES[] = {
    CHOICE("", "2 seconds"),      CHOICE("5", "5 seconds"),     CHOICE("15", "15 seconds"),
    CHOICE("0.1", "0.1 seconds"), CHOICE("0.5", "0.5 seconds"), {0},
};

const struct form_choice HANDICAP_CHOICES[] = {
    CHOICE("", "none"),      CHOICE("1", "1 stone"),  CHOICE("2", "2 stones"),
    CHOICE("3", "3 stones"), CHOICE("4", "4 stones"), {0},
};

const struct form_choice OPPONENT_CHOICES[] = {
    CHOICE("", "a person"),
    CHOICE("1", "computer 1"),
    CHOICE("1.5", "computer 1.5"),
    CHOICE("2", "computer 2"),
    CHOICE("2.5", "computer 2.5"),
    CHOICE("3", "computer 3"),
    CHOICE("3.5", "computer 3.5"),
    CHOICE("4", "computer 4"),
    CHOICE("4.5", "computer 4.5"),
    CHOICE("5", "computer 5"),
    {0},
};

const struct form_choice NO_OR_YES[] = {CHOICE("", "no"), CHOICE("yes", "yes"), {0}};
