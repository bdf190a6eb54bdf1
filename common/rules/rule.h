/* The table of rules. Code elsewhere reads these fields, and never tests a rule's name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/board.h"

/*
 * Rules of one family differ only in the fields of their rows. Code that is right for some families
 * alone switches on this with no default, so the compiler lists every place that a new one needs.
 */
enum family {
    FAMILY_GOMOKU,   /* one stone a turn, on any free cell */
    FAMILY_RENJU,    /* the same, but some cells are fouls for o */
    FAMILY_CONNECT6, /* several stones a turn */
    FAMILY_CONNECT4, /* a stone falls to the lowest free cell of its column */
    FAMILY_PENTE,    /* pairs of stones can be captured */
};

/* Which runs win. */
enum winning_run {
    RUN_K_OR_MORE,
    RUN_EXACTLY_K,
    RUN_UNBLOCKED, /* more than k, or exactly k without an enemy stone at both ends */
    RUN_EXACTLY_K_UNBLOCKED,
};

static inline bool overline_wins(enum winning_run wins)
{
    return wins == RUN_K_OR_MORE || wins == RUN_UNBLOCKED;
}

static inline bool blocked_ends_matter(enum winning_run wins)
{
    return wins == RUN_UNBLOCKED || wins == RUN_EXACTLY_K_UNBLOCKED;
}

struct rule {
    const char *name;
    const char *summary;
    enum family family;
    uint8_t width;
    uint8_t height;
    uint8_t k;
    bool k_is_free;           /* players may ask for another k */
    enum winning_run wins[2]; /* for each side */
    uint8_t stones_per_turn;  /* after the first turn, which is always one stone */
    bool uses_marks;          /* drawn as noughts and crosses, not as stones */
    bool needs_can;           /* the first release didn't have it; see `can` in protocol.md */
};

enum { RULE_COUNT = 8 };

/* The first is the default. */
extern const struct rule RULES[RULE_COUNT];

/* NULL if there is none of that name. */
const struct rule *rule_find(const char *name);

/* Whether renju's fouls bind o. */
bool rule_has_fouls(const struct rule *rule);

static inline bool rule_has_gravity(const struct rule *rule)
{
    return rule->family == FAMILY_CONNECT4;
}

static inline bool rule_has_captures(const struct rule *rule)
{
    return rule->family == FAMILY_PENTE;
}

/* Whose stone the move with this index is, counting from 0. */
enum side rule_stone(const struct rule *rule, int index);

/* A rule on a certain board. */
struct variant {
    const struct rule *rule;
    uint8_t width;
    uint8_t height;
    uint8_t k;
    bool fouls_lose; /* a foul is played, and loses; otherwise it is refused */
};

struct variant variant_default(const struct rule *rule);

/* Whether it is the rule's own board and k, the only one that its ratings are for. */
bool variant_is_usual(struct variant variant);

bool variant_is_valid(struct variant variant);
