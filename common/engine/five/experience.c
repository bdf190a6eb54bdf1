#include "common/engine/five/experience.h"

#include <stdlib.h>
#include <string.h>

#include "common/engine/five/tuning.h"

enum {
    HISTORY_BITS = 12,
    HISTORY_LIMIT = 1 << HISTORY_BITS,
    ERROR_SCALE = 16, /* errors are kept finer than scores, so that small steps add up */
    MOST_ERROR = 300,
    MOST_TRUSTED_PLIES = 7,
};

/* Cell 0 is in the margin, so it stands for no move here. */
void experience_clear(struct experience *experience)
{
    memset(experience, 0, sizeof *experience);
}

static int slot_for(int past_move)
{
    return past_move - NO_MOVE;
}

void experience_rate_moves(const struct experience *experience, const struct position *position,
                           const struct index_list *moves, int *priorities)
{
    enum side mover = position->mover;
    const int16_t *history = experience->history[mover];
    int killer = experience->killers[position->ply];
    int answer = experience->answers[mover][slot_for(position_past_move(position, 0))];
    for (int i = 0, count = moves->count; i < count; i++) {
        int move = moves->indexes[i];
        priorities[i] += (history[move] * HISTORY_BONUS >> HISTORY_BITS) +
                         (move == killer) * KILLER_BONUS + (move == answer) * ANSWER_BONUS;
    }
}

int experience_correction(const struct experience *experience, enum side mover, int last,
                          int before_last)
{
    return (experience->errors[mover][0][slot_for(last)] * CORRECTION_PERCENT[0] +
            experience->errors[mover][1][slot_for(before_last)] * CORRECTION_PERCENT[1]) /
           (100 * ERROR_SCALE);
}

void experience_note_trial(struct experience *experience, enum side mover, int move, int depth,
                           bool was_best)
{
    int change = (was_best ? HISTORY_GAIN : -HISTORY_LOSS) * (1 + max_int(depth, 0) / PLY);
    change = min_int(change, HISTORY_LIMIT);
    int16_t *history = &experience->history[mover][move];
    *history = (int16_t)(*history + change - *history * abs(change) / HISTORY_LIMIT);
}

void experience_note_cutoff(struct experience *experience, const struct position *position,
                            int move)
{
    experience->killers[position->ply] = (int16_t)move;
    experience->answers[position->mover][slot_for(position_past_move(position, 0))] = (int16_t)move;
}

/* A running mean, which a deeper search moves further. */
void experience_note_error(struct experience *experience, const struct position *position,
                           int depth, int error)
{
    int weight = (1 + clamp_int(depth / PLY, 0, MOST_TRUSTED_PLIES)) * CORRECTION_PACE;
    int aim = clamp_int(error, -MOST_ERROR, MOST_ERROR) * ERROR_SCALE;
    for (int age = 0; age < 2; age++) {
        int16_t *mean =
            &experience->errors[position->mover][age][slot_for(position_past_move(position, age))];
        *mean = (int16_t)(*mean + (aim - *mean) * weight / 512);
    }
}
