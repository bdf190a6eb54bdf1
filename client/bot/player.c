#include "client/bot/player.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/bot/builtin.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/engine/engine.h"

enum { FALLBACK_THINK_MS = 300 };

struct bot_player {
    struct bot_engine *engine;
    struct bot_engine *fallback; /* for the steps of an opening that the engine can't take */
    struct bot_engine *asked;    /* whichever has been asked; or NULL */
    void (*changed)(void *context);
    void *context;

    const struct match *match;
    enum seat seat;
    int64_t game_id;
    bool has_forfeited;
    struct problem refusal;

    /*
     * The match as the last question found it, and then as the answer would leave it. Acting is
     * catching up with that, so an action that was lost on its way is simply due again.
     */
    struct match plan;
    int planned_from; /* a count of acts; -1 if there is no plan */
};

static bool leads_to(const struct match *earlier, const struct match *later)
{
    return earlier->id == later->id && game_leads_to(&earlier->game, &later->game);
}

static bool is_on_turn(const struct bot_player *player)
{
    return player->match && match_turn(player->match).seat == player->seat;
}

static bool plan_holds(const struct bot_player *player)
{
    return is_on_turn(player) && player->planned_from >= 0 &&
           player->match->game.act_count >= player->planned_from &&
           leads_to(player->match, &player->plan);
}

static bool plan_has_more(const struct bot_player *player)
{
    return plan_holds(player) && !leads_to(&player->plan, player->match);
}

/* Before both have acted it would only void the game, so the fallback plays until then. */
static bool should_resign(const struct bot_player *player)
{
    return player->match && player->has_forfeited && !match_is_over(player->match) &&
           match_both_acted(player->match);
}

static void ask(struct bot_player *player, struct bot_engine *engine)
{
    player->plan = *player->match;
    player->planned_from = player->match->game.act_count;
    if (!engine->methods->ask(engine, player->match)) {
        engine = player->fallback;
        engine->methods->ask(engine, player->match);
    }
    player->asked = engine;
}

static void ask_if_due(struct bot_player *player)
{
    if (is_on_turn(player) && !player->asked && !plan_has_more(player) && !should_resign(player) &&
        !bot_player_refusal(player))
        ask(player, player->has_forfeited ? player->fallback : player->engine);
}

static void halt(struct bot_player *player, struct problem *why)
{
    if (player->asked)
        player->asked->methods->halt(player->asked, why);
    player->asked = NULL;
    player->planned_from = -1;
}

static void report_fault(const struct bot_player *player, const char *why)
{
    fprintf(stderr, "inarow: game %" PRId64 " is lost: the engine %s\n", player->game_id, why);
}

void bot_player_forfeit(struct bot_player *player, const char *why)
{
    struct problem unused = {""};
    if (!player->has_forfeited)
        report_fault(player, why);
    player->has_forfeited = true;
    halt(player, &unused);
    player->engine->methods->halt(player->engine, &unused);
    ask_if_due(player);
}

static void adopt(struct bot_player *player, const struct answer *answer)
{
    for (int i = 0; i < answer->action_count; i++) {
        struct action action = answer->actions[i];
        struct step step;
        struct refusal refusal;
        action.seat = player->seat;
        if (match_step(&player->plan, &action, monotonic_ms(), &step, &refusal))
            continue;
        /* After the semicolon comes advice for a person. */
        struct problem why;
        problem_set(&why, "made an illegal move: %.*s", (int)strcspn(refusal.why.text, ";"),
                    refusal.why.text);
        player->engine->methods->halt(player->engine, &why);
        bot_player_forfeit(player, why.text);
        return;
    }
}

static void on_answer(void *context, const struct answer *answer)
{
    struct bot_player *player = context;
    player->asked = NULL;
    if (answer->kind == ANSWER_ACTIONS)
        adopt(player, answer);
    else if (answer->kind == ANSWER_PASS)
        ask(player, player->fallback);
    else if (answer->kind == ANSWER_REFUSAL && !match_both_acted(player->match))
        problem_set(&player->refusal, "the engine %s", answer->why.text);
    else
        bot_player_forfeit(player, answer->why.text);
    player->changed(player->context);
}

static void begin_game(struct bot_player *player)
{
    const struct bot_engine_methods *methods = player->engine->methods;
    const struct terms *terms = &player->match->terms;
    player->game_id = player->match->id;
    player->has_forfeited = false;
    if (!methods->can_play || methods->can_play(terms->variant, terms->opening, &player->refusal))
        methods->new_game(player->engine, terms->variant);
}

static bool lost_on_time(const struct match *match, enum seat seat)
{
    return match && match->reason == REASON_TIME &&
           result_winner(match->result) == match_side_of(match, seat_other(seat));
}

void bot_player_follow(struct bot_player *player, const struct match *match, enum seat seat)
{
    player->match = match;
    player->seat = seat;
    if (!plan_holds(player)) {
        struct problem why = {"gave no move before its time ran out"};
        bool was_thinking = player->asked == player->engine;
        halt(player, &why);
        if (was_thinking && lost_on_time(match, seat))
            report_fault(player, why.text);
    }
    if (match && !match_is_over(match) && match->id != player->game_id)
        begin_game(player);
    ask_if_due(player);
}

/* What takes the game a step towards the plan. */
static struct action next_in_plan(const struct game *game, const struct game *plan)
{
    struct act act = game_act_at(plan, game->act_count);
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        return (struct action){.kind = game_turn(game).may_pick ? ACTION_PICK : ACTION_MOVE,
                               .cell = act.cell,
                               .number = game->move_count + 1};
    case ACT_CHOICE:
        return (struct action){.kind = ACTION_CHOOSE, .choice = (enum choice)act.choice};
    case ACT_DECLARATION:
        return (struct action){.kind = ACTION_DECLARE, .declared = act.declared};
    case ACT_PROPOSAL:
        return (struct action){.kind = ACTION_PROPOSE, .proposal = game_proposal(plan)};
    case ACT_PASS:
        break;
    }
    return (struct action){.kind = ACTION_PASS};
}

bool bot_player_next_action(const struct bot_player *player, struct action *action)
{
    if (should_resign(player))
        *action = (struct action){.kind = ACTION_RESIGN};
    else if (plan_has_more(player))
        *action = next_in_plan(&player->match->game, &player->plan.game);
    else
        return false;
    return true;
}

const char *bot_player_refusal(const struct bot_player *player)
{
    return player->refusal.text[0] ? player->refusal.text : NULL;
}

struct bot_player *bot_player_new(struct event_base *base, struct bot_engine *engine,
                                  struct bot_engine_settings settings,
                                  void (*changed)(void *context), void *context)
{
    struct bot_player *player = xcalloc(1, sizeof *player);
    player->engine = engine;
    player->fallback = builtin_engine_new(
        base, settings,
        (struct search_options){.level = ENGINE_MAX_LEVEL, .max_ms = FALLBACK_THINK_MS});
    player->changed = changed;
    player->context = context;
    player->game_id = -1;
    player->planned_from = -1;
    engine->answered = player->fallback->answered = on_answer;
    engine->context = player->fallback->context = player;
    return player;
}

void bot_player_free(struct bot_player *player)
{
    bot_player_follow(player, NULL, SEAT_NONE);
    player->fallback->methods->free(player->fallback);
    free(player);
}
