#include "common/engine/pente/judge.h"

enum { MAX_ESTIMATE = 5000 };

/* The weights come from self-play, as docs/engine.md tells. */

/* Each has the mover's weights, and then the other side's. */
enum role { MOVER, WAITER, ROLE_COUNT };

TUNABLE int ROWS_PERCENT[ROLE_COUNT] = {142, 91};
TUNABLE int ATTACK_WORTH[ROLE_COUNT] = {13, 2};
TUNABLE int CAPTURE_PERCENT[ROLE_COUNT] = {65, 46}; /* of the pair, for being able to take it */
TUNABLE int MOVER_FORCE_WORTH[FORCE_COUNT] = {0, 158, 57, 300, 700, 0};
TUNABLE int WAITER_FORCE_WORTH[FORCE_COUNT] = {0, 62, 55, 40, 177, 0};

/* The first pair, the second, and so on. */
TUNABLE int PAIR_WORTH[PAIRS_TO_WIN] = {165, 186, 279, 469, 800};

TUNABLE int FORCE_PRIORITY[FORCE_COUNT] = {0, 40, 0, 160, 500, 5000};
TUNABLE int ATTACK_PRIORITY = 16;
TUNABLE int CAPTURE_PRIORITY_PERCENT = 83;
TUNABLE int EXPOSURE_PRIORITY = 118;

static int worth_for(const struct field *field, enum side side, enum role role)
{
    const struct totals *totals = &field->totals[side];
    const int *force_worth = role == MOVER ? MOVER_FORCE_WORTH : WAITER_FORCE_WORTH;
    int worth = totals->worth * ROWS_PERCENT[role] / 100 + totals->attacks * ATTACK_WORTH[role];
    for (int force = FORCE_DOUBLE_THREE; force < FORCE_COUNT; force++)
        worth += totals->forces[force] > 0 ? force_worth[force] : 0;
    for (int pair = 0; pair < field->pairs[side]; pair++)
        worth += PAIR_WORTH[pair];
    int capturable = totals->captures[1] + 2 * totals->captures[2] + 3 * totals->captures[3];
    return worth + capturable * PAIR_WORTH[field->pairs[side]] * CAPTURE_PERCENT[role] / 100;
}

int pente_estimate(const struct field *field)
{
    int score =
        worth_for(field, field->mover, MOVER) - worth_for(field, side_other(field->mover), WAITER);
    return clamp_int(score, -MAX_ESTIMATE, MAX_ESTIMATE);
}

static inline int gain_for(const struct field *field, int index, enum side side)
{
    union prospect prospect = field->cells[index].prospects[side];
    return prospect.worth + FORCE_PRIORITY[force_of(prospect)] +
           prospect.attacks * ATTACK_PRIORITY +
           prospect.captures * PAIR_WORTH[field->pairs[side]] * CAPTURE_PRIORITY_PERCENT / 100;
}

int pente_priority(const struct field *field, int index)
{
    int priority = 3 * gain_for(field, index, field->mover) +
                   2 * gain_for(field, index, side_other(field->mover));
    return field->cells[index].prospects[field->mover].exposures
               ? max_int(priority - EXPOSURE_PRIORITY, 1)
               : priority;
}
