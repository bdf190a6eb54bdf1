/* The table of rules. Code elsewhere reads these fields, and never tests a rule's name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/board.h"

/* Which runs win. */
enum winning_run {
    RUN_K_OR_MORE,
    RUN_EXACTLY_K,
    RUN_UNBLOCKED, /* more than k, or exactly k without an enemy stone at both ends */
};

struct rule {
    const char *name;
    const char *summary;
    uint8_t size;
    uint8_t k;
    bool k_is_free;           /* players may ask for another k */
    enum winning_run wins[2]; /* for each side */
    bool o_has_fouls;
    uint8_t stones_per_turn; /* after the first turn, which is always one stone */
    bool uses_marks;         /* drawn as noughts and crosses, not as stones */
};

enum { RULE_COUNT = 6 };

/* The first is the default. */
extern const struct rule RULES[RULE_COUNT];

/* NULL if there is none of that name. */
const struct rule *rule_find(const char *name);

/* Whose stone the move with this index is, counting from 0. */
enum side rule_stone(const struct rule *rule, int index);

/* A rule on a certain board. */
struct variant {
    const struct rule *rule;
    uint8_t width;
    uint8_t height;
    uint8_t k;
};

struct variant variant_default(const struct rule *rule);
bool variant_is_valid(struct variant variant);
