#include "client/engine/live_review.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/study/set_up.h"

enum work { WORK_FIRST_LOOK, WORK_REVIEW, WORK_THINKING_ON };

struct live_review {
    struct event_base *base;
    struct study_runner *runner;
    struct search_budget budget;
    enum work work; /* while the runner is busy */
    struct review_job job;

    struct review *review;
    struct game game;

    bool has_position; /* one that is in sight, and not over */
    struct game position;
    struct analysis opinion; /* of that; its line is empty if there is none */
    bool is_exhausted;       /* thinking on came to an end by itself */
};

struct live_review *live_review_new(struct event_base *base, struct search_budget budget)
{
    struct live_review *live = xcalloc(1, sizeof *live);
    live->base = base;
    live->runner = study_runner_new(base, live);
    live->budget = budget;
    return live;
}

void live_review_free(struct live_review *live)
{
    if (!live)
        return;
    study_runner_free(live->runner);
    review_free(live->review);
    free(live);
}

const struct review *live_review_get(const struct live_review *live)
{
    return live->review;
}

bool live_review_is_busy(const struct live_review *live)
{
    return study_runner_is_busy(live->runner);
}

static void take_if_better(struct analysis *known, const struct analysis *other)
{
    if (other && (known->line.count == 0 || analysis_improves_on(other, known)))
        *known = *other;
}

static bool is_on_position(const struct live_review *live)
{
    return live_review_is_busy(live) && live->work != WORK_REVIEW;
}

bool live_review_opinion(const struct live_review *live, struct analysis *analysis)
{
    struct analysis so_far;
    if (!live->has_position)
        return false;
    *analysis = live->opinion;
    take_if_better(analysis,
                   review_position(live->review, review_find(live->review, &live->position)));
    if (is_on_position(live) && study_runner_so_far(live->runner, &so_far))
        take_if_better(analysis, &so_far);
    return analysis->line.count > 0;
}

static void keep_opinion(struct live_review *live, const struct analysis *analysis)
{
    int position = review_find(live->review, &live->position);
    take_if_better(&live->opinion, analysis);
    if (position >= 0)
        review_improve(live->review, position, analysis);
}

static void work_on(struct live_review *live);

static void on_analysis(void *context, const struct analysis *analysis)
{
    struct live_review *live = context;
    if (live->work == WORK_REVIEW)
        review_store(live->review, &live->job, analysis);
    else
        keep_opinion(live, analysis);
    live->is_exhausted = live->is_exhausted || live->work == WORK_THINKING_ON;
    work_on(live);
}

static void start(struct live_review *live, enum work work, const struct game *game, int effort)
{
    struct search_budget budget = {live->budget.ms * effort, live->budget.nodes * effort,
                                   live->budget.threads};
    live->work = work;
    study_runner_analyse(live->runner, game, budget, on_analysis);
}

static void work_on(struct live_review *live)
{
    struct analysis known = {0};
    if (live->has_position && !live_review_opinion(live, &known))
        start(live, WORK_FIRST_LOOK, &live->position, 1);
    else if (live_review_is_busy(live))
        return;
    else if (review_next_job(live->review, &live->job))
        start(live, WORK_REVIEW, &live->job.game, live->job.effort);
    else if (live->has_position && !live->is_exhausted && !analysis_is_proved(&known))
        start(live, WORK_THINKING_ON, &live->position, 0);
}

static bool is_same_game(const struct game *a, const struct game *b)
{
    return a->act_count == b->act_count && game_continues(a, b);
}

static void leave_position(struct live_review *live)
{
    struct analysis so_far;
    if (!is_on_position(live))
        return;
    study_runner_cancel(live->runner);
    if (live->work == WORK_THINKING_ON && study_runner_so_far(live->runner, &so_far))
        keep_opinion(live, &so_far);
}

static void change_game(struct live_review *live, const struct game *game)
{
    struct review *earlier = live->review;
    study_runner_cancel(live->runner);
    live->game = *game;
    live->review = review_new(game);
    if (earlier)
        review_inherit(live->review, earlier);
    review_free(earlier);
}

void live_review_follow(struct live_review *live, const struct game *game,
                        const struct game *in_sight)
{
    bool has_position = in_sight && in_sight->result == RESULT_OPEN;
    if (!has_position || !live->has_position || !is_same_game(in_sight, &live->position)) {
        leave_position(live);
        live->has_position = has_position;
        live->position = has_position ? *in_sight : *game;
        live->opinion.line.count = 0;
        live->is_exhausted = false;
    }
    if (!live->review || !is_same_game(game, &live->game))
        change_game(live, game);
    if (!is_on_position(live))
        work_on(live);
}

void live_review_wait(struct live_review *live)
{
    while (review_progress(live->review) < 100)
        event_base_loop(live->base, EVLOOP_ONCE);
}
