#include "client/bot/contender.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/bot/builtin.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/engine/engine.h"

enum { STAND_IN_THINK_MS = 300 };

struct contender {
    struct mind *engine;
    struct mind *stand_in; /* for the steps of an opening that the engine can't take */
    struct mind *thinker;  /* whichever has been asked; or NULL */
    void (*changed)(void *context);
    void *context;

    const struct match *match;
    enum seat seat;
    int64_t game_id;
    bool has_forfeited;
    struct problem objection;

    /*
     * The match as the last question found it, and then as the answer would leave it. Acting is
     * catching up with that, so an action that was lost on its way is simply due again.
     */
    struct match plan;
    int planned_from; /* a count of moves; -1 if there is no plan */
};

static bool leads_to(const struct match *earlier, const struct match *later)
{
    return earlier->id == later->id && game_leads_to(&earlier->game, &later->game);
}

static bool is_on_turn(const struct contender *contender)
{
    return contender->match && match_turn(contender->match).seat == contender->seat;
}

static bool plan_holds(const struct contender *contender)
{
    return is_on_turn(contender) && contender->planned_from >= 0 &&
           contender->match->game.move_count >= contender->planned_from &&
           leads_to(contender->match, &contender->plan);
}

static bool plan_has_more(const struct contender *contender)
{
    return plan_holds(contender) && !leads_to(&contender->plan, contender->match);
}

/* Before both have acted it would only void the game, so the stand-in plays until then. */
static bool should_resign(const struct contender *contender)
{
    return contender->match && contender->has_forfeited && !match_is_over(contender->match) &&
           match_both_acted(contender->match);
}

static void ask(struct contender *contender, struct mind *mind)
{
    contender->plan = *contender->match;
    contender->planned_from = contender->match->game.move_count;
    if (!mind->methods->ask(mind, contender->match)) {
        mind = contender->stand_in;
        mind->methods->ask(mind, contender->match);
    }
    contender->thinker = mind;
}

static void ask_if_due(struct contender *contender)
{
    if (is_on_turn(contender) && !contender->thinker && !plan_has_more(contender) &&
        !should_resign(contender) && !contender_objection(contender))
        ask(contender, contender->has_forfeited ? contender->stand_in : contender->engine);
}

static void halt(struct contender *contender, struct problem *why)
{
    if (contender->thinker)
        contender->thinker->methods->halt(contender->thinker, why);
    contender->thinker = NULL;
    contender->planned_from = -1;
}

static void report_fault(const struct contender *contender, const char *why)
{
    fprintf(stderr, "inarow: game %" PRId64 " is lost: the engine %s\n", contender->game_id, why);
}

void contender_forfeit(struct contender *contender, const char *why)
{
    struct problem unused = {""};
    if (!contender->has_forfeited)
        report_fault(contender, why);
    contender->has_forfeited = true;
    halt(contender, &unused);
    contender->engine->methods->halt(contender->engine, &unused);
    ask_if_due(contender);
}

static void adopt(struct contender *contender, const struct answer *answer)
{
    for (int i = 0; i < answer->action_count; i++) {
        struct action action = answer->actions[i];
        struct step step;
        struct refusal refusal;
        action.seat = contender->seat;
        if (match_step(&contender->plan, &action, monotonic_ms(), &step, &refusal))
            continue;
        /* After the semicolon comes advice for a person. */
        struct problem why;
        problem_set(&why, "made an illegal move: %.*s", (int)strcspn(refusal.why.text, ";"),
                    refusal.why.text);
        contender->engine->methods->halt(contender->engine, &why);
        contender_forfeit(contender, why.text);
        return;
    }
}

static void on_answer(void *context, const struct answer *answer)
{
    struct contender *contender = context;
    contender->thinker = NULL;
    if (answer->kind == ANSWER_ACTIONS)
        adopt(contender, answer);
    else if (answer->kind == ANSWER_PASS)
        ask(contender, contender->stand_in);
    else if (answer->kind == ANSWER_REFUSAL && !match_both_acted(contender->match))
        problem_set(&contender->objection, "the engine %s", answer->why.text);
    else
        contender_forfeit(contender, answer->why.text);
    contender->changed(contender->context);
}

static void begin_game(struct contender *contender)
{
    const struct mind_methods *methods = contender->engine->methods;
    struct variant variant = contender->match->terms.variant;
    contender->game_id = contender->match->id;
    contender->has_forfeited = false;
    if (!methods->can_play || methods->can_play(variant, &contender->objection))
        methods->new_game(contender->engine, variant);
}

static bool lost_on_time(const struct match *match, enum seat seat)
{
    return match && match->reason == REASON_TIME &&
           result_winner(match->result) == match_side_of(match, seat_other(seat));
}

void contender_follow(struct contender *contender, const struct match *match, enum seat seat)
{
    contender->match = match;
    contender->seat = seat;
    if (!plan_holds(contender)) {
        struct problem why = {"gave no move before its time ran out"};
        bool was_thinking = contender->thinker == contender->engine;
        halt(contender, &why);
        if (was_thinking && lost_on_time(match, seat))
            report_fault(contender, why.text);
    }
    if (match && !match_is_over(match) && match->id != contender->game_id)
        begin_game(contender);
    ask_if_due(contender);
}

bool contender_next_action(const struct contender *contender, struct action *action)
{
    const struct match *match = contender->match;
    const struct match *plan = &contender->plan;
    if (should_resign(contender))
        *action = (struct action){.kind = ACTION_RESIGN};
    else if (!plan_has_more(contender))
        return false;
    else if (match_turn(match).may_choose)
        *action =
            (struct action){.kind = ACTION_CHOOSE,
                            .choice = (enum choice)plan->game.acts[match->game.act_count].choice};
    else
        *action = (struct action){.kind = ACTION_MOVE,
                                  .cell = game_move(&plan->game, match->game.move_count),
                                  .number = match->game.move_count + 1};
    return true;
}

const char *contender_objection(const struct contender *contender)
{
    return contender->objection.text[0] ? contender->objection.text : NULL;
}

struct contender *contender_new(struct event_base *base, struct mind *mind,
                                struct mind_settings settings, void (*changed)(void *context),
                                void *context)
{
    struct contender *contender = xcalloc(1, sizeof *contender);
    contender->engine = mind;
    contender->stand_in = builtin_mind_new(base, settings, ENGINE_MAX_LEVEL, STAND_IN_THINK_MS);
    contender->changed = changed;
    contender->context = context;
    contender->game_id = -1;
    contender->planned_from = -1;
    mind->answered = contender->stand_in->answered = on_answer;
    mind->context = contender->stand_in->context = contender;
    return contender;
}

void contender_free(struct contender *contender)
{
    contender_follow(contender, NULL, SEAT_NONE);
    contender->stand_in->methods->free(contender->stand_in);
    free(contender);
}
