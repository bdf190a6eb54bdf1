#include "common/study/review.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/study/set_up.h"

enum { LONG_EFFORT = 5 };

/* How much of its chance a move must give away to be a mistake. Scores waver by half as much. */
static const double MISTAKE_CHANCE = 0.2;

/* A side that is behind has less than that to give, and errs by keeping only a part of it. */
static const double FIGHTING_CHANCE = 0.1;
static const double MISTAKE_PART = 0.1;

enum coverage { NOT_SEARCHED, QUICK_SEARCH, LONG_SEARCH };

struct position_review {
    enum coverage coverage;
    struct analysis best;
    bool is_comparable; /* false in an opening, and where a pass comes before the next stone */
    bool knows_played;
    struct analysis played; /* of the move that was made here */
};

struct review {
    struct game game;
    int position_count;
    struct position_review positions[];
};

struct game review_game_at(const struct review *review, int position)
{
    struct game game = review->game;
    game_rewind(&game, position);
    return game;
}

static bool is_comparable(const struct review *review, int index)
{
    struct game game = review_game_at(review, index);
    if (index == review->game.move_count || is_in_opening(&game))
        return false;
    game_play(&game, game_move(&review->game, index));
    return game.act_count == review_game_at(review, index + 1).act_count;
}

struct review *review_new(const struct game *game)
{
    int count = game->move_count + (game->result == RESULT_OPEN);
    struct review *review = xcalloc(1, sizeof *review + (size_t)count * sizeof *review->positions);
    review->game = *game;
    review->position_count = count;
    for (int i = 0; i < count; i++)
        review->positions[i].is_comparable = is_comparable(review, i);
    return review;
}

void review_free(struct review *review)
{
    free(review);
}

int review_position_count(const struct review *review)
{
    return review->position_count;
}

const struct analysis *review_position(const struct review *review, int position)
{
    bool is_known = position >= 0 && position < review->position_count &&
                    review->positions[position].coverage != NOT_SEARCHED;
    return is_known ? &review->positions[position].best : NULL;
}

/* A proof on one side of a move, with none on the other, is about to put blame on that move. */
static bool needs_search(const struct review *review, int position)
{
    const struct position_review *here = &review->positions[position];
    if (here->coverage != QUICK_SEARCH || analysis_is_proved(&here->best))
        return here->coverage == NOT_SEARCHED;
    const struct analysis *before = review_position(review, position - 1);
    return (here->knows_played && here->played.forced_plies < 0) ||
           (before && before->forced_plies != 0);
}

/* Backwards, as what is proved of later positions helps with earlier ones. -1 if none is left. */
static int next_position(const struct review *review)
{
    int position = review->position_count - 1;
    while (position >= 0 && !needs_search(review, position))
        position--;
    return position;
}

bool review_next_job(const struct review *review, struct review_job *job)
{
    job->position = next_position(review);
    if (job->position < 0)
        return false;
    job->effort = review->positions[job->position].coverage == NOT_SEARCHED ? 1 : LONG_EFFORT;
    job->game = review_game_at(review, job->position);
    return true;
}

/* Weighs the move with this index. True if that proves more about the position before it. */
static bool weigh_move(struct review *review, int index)
{
    struct position_review *here = &review->positions[index];
    const struct analysis *after = review_position(review, index + 1);
    if (!here->is_comparable || (!after && index + 1 < review->position_count))
        return false;
    struct game game = review_game_at(review, index);
    here->played = analysis_of_move(&game, game_move(&review->game, index), after);
    here->knows_played = true;
    bool wins_sooner = here->coverage != NOT_SEARCHED && here->played.forced_plies > 0 &&
                       analysis_improves_on(&here->played, &here->best);
    if (wins_sooner)
        here->best = here->played;
    return wins_sooner;
}

/*
 * After the move that was proved to win, the enemy is lost, even where no search of their position
 * sees that. Otherwise their next move could be blamed for it.
 */
static void carry_proof_forward(struct review *review, int index)
{
    const struct position_review *here = &review->positions[index];
    const struct game *game = &review->game;
    if (!here->is_comparable || here->best.forced_plies <= 1 ||
        !review_position(review, index + 1) ||
        !cell_equal(analysis_best(&here->best), game_move(game, index)) ||
        game_stone(game, index) == game_stone(game, index + 1))
        return;
    struct analysis *next = &review->positions[index + 1].best;
    if (analysis_is_proved(next))
        return;
    next->line.count = 1;
    analysis_set_forced(next, 1 - here->best.forced_plies);
}

void review_improve(struct review *review, int position, const struct analysis *analysis)
{
    struct position_review *here = &review->positions[position];
    if (here->coverage == NOT_SEARCHED || analysis_improves_on(analysis, &here->best))
        here->best = *analysis;
    if (here->coverage == NOT_SEARCHED)
        here->coverage = QUICK_SEARCH;
    carry_proof_forward(review, position);
    weigh_move(review, position);
    for (int index = position - 1; index >= 0 && weigh_move(review, index); index--)
        continue;
}

void review_store(struct review *review, const struct review_job *job,
                  const struct analysis *analysis)
{
    struct position_review *here = &review->positions[job->position];
    /* A longer look may end at a smaller depth, if it had a refuted move to replace. */
    if (job->effort > 1 && !analysis_is_proved(&here->best))
        here->best = *analysis;
    review_improve(review, job->position, analysis);
    if (job->effort > 1)
        here->coverage = LONG_SEARCH;
}

int review_find(const struct review *review, const struct game *game)
{
    bool is_shared =
        game->move_count < review->position_count && game_continues(game, &review->game);
    return is_shared && game->act_count == review_game_at(review, game->move_count).act_count
               ? game->move_count
               : -1;
}

void review_inherit(struct review *review, const struct review *other)
{
    for (int i = 0; i < other->position_count; i++) {
        struct game game = review_game_at(other, i);
        if (review_position(other, i) && review_find(review, &game) == i) {
            review_improve(review, i, &other->positions[i].best);
            review->positions[i].coverage = other->positions[i].coverage;
        }
    }
}

int review_progress(const struct review *review)
{
    if (next_position(review) < 0)
        return 100;
    int searched = 0;
    for (int i = 0; i < review->position_count; i++)
        searched += review->positions[i].coverage != NOT_SEARCHED;
    return 99 * searched / review->position_count;
}

/*
 * Where the best move looks lost too, a long proof shows only that the loss came into sight with
 * this move, and not that the move caused it.
 */
static bool may_have_been_lost(const struct analysis *best, const struct analysis *played)
{
    enum { PLAIN_LOSS_PLIES = 8 };
    return analysis_chance(best) < FIGHTING_CHANCE && played->forced_plies < -PLAIN_LOSS_PLIES;
}

static enum verdict verdict_on(const struct analysis *best, const struct analysis *played)
{
    if (analysis_is_proved(best) && analysis_is_proved(played) && played->score >= best->score)
        return VERDICT_BEST;
    if (best->forced_plies < 0)
        return VERDICT_GOOD;
    if (may_have_been_lost(best, played))
        return VERDICT_MISTAKE;
    if (played->forced_plies < 0 || (best->forced_plies > 0 && played->is_drawn))
        return VERDICT_BLUNDER;
    if (best->forced_plies > 0)
        return played->forced_plies > 0 ? VERDICT_GOOD : VERDICT_MISTAKE;
    double before = analysis_chance(best);
    double after = analysis_chance(played);
    bool costs_much = before - after >= MISTAKE_CHANCE ||
                      (before >= FIGHTING_CHANCE && after <= before * MISTAKE_PART);
    return costs_much ? VERDICT_MISTAKE : VERDICT_GOOD;
}

bool review_move(const struct review *review, int index, struct move_review *move)
{
    const struct game *game = &review->game;
    if (index < 0 || index >= game->move_count || needs_search(review, index) ||
        (index + 1 < review->position_count && needs_search(review, index + 1)))
        return false;
    const struct position_review *here = &review->positions[index];
    const struct analysis *best = &here->best;
    const struct analysis *played = &here->played;
    bool is_best = cell_equal(analysis_best(best), game_move(game, index));
    *move = (struct move_review){.verdict = is_best ? VERDICT_BEST : VERDICT_GOOD};
    if (is_best || !here->knows_played)
        return true;

    bool ends_turn = game_stone(game, index) != game_stone(game, index + 1);
    bool wins_late = best->forced_plies == 1 && played->forced_plies > 1 && ends_turn;
    move->verdict = verdict_on(best, played);
    move->misses_win = best->forced_plies > 0 && (played->forced_plies <= 0 || wins_late);
    move->loses = best->forced_plies >= 0 && played->forced_plies < 0;
    return true;
}

/* Who is proved to win after this many moves; SIDE_NONE if nobody is. */
static enum side proved_winner(const struct review *review, int move_count)
{
    if (move_count == review->position_count)
        return result_winner(review->game.result);
    const struct analysis *analysis = review_position(review, move_count);
    if (!analysis || analysis->forced_plies == 0)
        return SIDE_NONE;
    enum side mover = game_stone(&review->game, move_count);
    return analysis->forced_plies > 0 ? mover : side_other(mover);
}

int review_losing_move(const struct review *review)
{
    int index = review->game.move_count - 1;
    enum side winner = proved_winner(review, index + 1);
    while (index >= 0 && proved_winner(review, index) == winner)
        index--;
    struct move_review move;
    return winner != SIDE_NONE && review_move(review, index, &move) && move.loses ? index : -1;
}

bool review_chance(const struct review *review, int move_count, double *chance)
{
    const struct game *game = &review->game;
    if (move_count == game->move_count && game->result != RESULT_OPEN) {
        *chance = game->result == RESULT_O ? 1 : game->result == RESULT_X ? 0 : 0.5;
        return true;
    }
    const struct analysis *analysis = review_position(review, move_count);
    if (!analysis)
        return false;
    *chance = analysis_chance(analysis);
    if (game_stone(game, move_count) == SIDE_X)
        *chance = 1 - *chance;
    return true;
}

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_BEST] = "best",
        [VERDICT_GOOD] = "good",
        [VERDICT_MISTAKE] = "mistake",
        [VERDICT_BLUNDER] = "blunder",
    };
    return names[verdict];
}
