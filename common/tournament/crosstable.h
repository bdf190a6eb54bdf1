/*
 * What each player of a tournament did in each round. Pairings and standings follow from it alone.
 * Players are numbered from 0, the top seed first, and rounds from 1.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NOBODY = -1 };

/* Scores are counted in half points. */
enum { POINT = 2 };

enum pairing_system { SYSTEM_ROUND_ROBIN, SYSTEM_SWISS };

/* The server stores these numbers. */
enum outcome {
    OUTCOME_ABSENT, /* not paired, and no points: also the free round of a round robin */
    OUTCOME_PENDING,
    OUTCOME_WIN,
    OUTCOME_DRAW,
    OUTCOME_LOSS,
    OUTCOME_FORFEIT_WIN,
    OUTCOME_FORFEIT_LOSS,
    OUTCOME_VOID,     /* a game that counts for neither player */
    OUTCOME_BYE,      /* a point for the odd player of a Swiss */
    OUTCOME_HALF_BYE, /* half a point, given by the organiser */
    OUTCOME_COUNT,
};

struct round_entry {
    int16_t opponent;
    bool opens;
    enum outcome outcome;
};

struct crosstable {
    enum pairing_system system;
    int players;
    int rounds;                  /* so far */
    struct round_entry *entries; /* by player, then by round */
};

/* Who meets whom. The bye is a pair whose `second` is NOBODY. */
struct pair {
    int opener;
    int second;
};

/* Everyone starts as absent from every round. */
void crosstable_init(struct crosstable *table, enum pairing_system system, int players, int rounds);
void crosstable_free(struct crosstable *table);

static inline struct round_entry *crosstable_at(const struct crosstable *table, int player,
                                                int round)
{
    return &table->entries[player * table->rounds + round - 1];
}

void crosstable_set(struct crosstable *table, int round, struct pair pair, enum outcome opener,
                    enum outcome second);

/* The player's score after that round. */
int crosstable_score(const struct crosstable *table, int player, int round);

int outcome_score(enum outcome outcome);

/* Whether a game was played to a result. Only then have two players met, and has one opened. */
static inline bool outcome_is_played(enum outcome outcome)
{
    return outcome == OUTCOME_WIN || outcome == OUTCOME_DRAW || outcome == OUTCOME_LOSS;
}

static inline bool outcome_is_free_point(enum outcome outcome)
{
    return outcome == OUTCOME_FORFEIT_WIN || outcome == OUTCOME_BYE;
}

static inline bool outcome_needs_no_opponent(enum outcome outcome)
{
    return outcome == OUTCOME_ABSENT || outcome == OUTCOME_BYE || outcome == OUTCOME_HALF_BYE;
}

/* "roundrobin" or "swiss". */
const char *pairing_system_name(enum pairing_system system);
bool pairing_system_parse(const char *word, enum pairing_system *system);
