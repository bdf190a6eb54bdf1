/*
 * What an engine.so offers to `match`. It names none of the project's types, which change, so a
 * build of any commit can play any other. Add to it only at the ends of the structs.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct player_stone {
    int col, row;
};

struct player_question {
    const char *rule;
    int size;
    const struct player_stone *stones; /* in the order of play */
    int stone_count;
    int level; /* enum level */
    uint64_t seed;
    int64_t ms; /* of the calling thread's CPU time; or 0, to count nodes */
    int64_t nodes;
    int64_t left_ms; /* if not 0, `ms` is the increment of a clock that shows this */
    int threads;
};

struct player_answer {
    struct player_stone stone;
    int forced_plies;
    int64_t nodes;
};

void *player_new(size_t memory_bytes);
void player_ask(void *player, const struct player_question *question, struct player_answer *answer);
