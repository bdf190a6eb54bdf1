#include "client/session/offline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/loop.h"
#include "client/base/names.h"
#include "client/engine/runner.h"
#include "client/saved/history.h"
#include "client/saved/scores.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/random.h"
#include "common/rules/notation.h"
#include "common/wire/name.h"

enum { THINKING_MS = 2000, HINT_MS = 1000 };

static const struct action TICK = {.kind = ACTION_TICK};

/* All that undo has to bring back. */
struct local_game {
    struct match match;
    enum seat first_player; /* where the person, or the first of the two, sits */
    int64_t left_before[BOARD_MAX_CELLS + 1][2]; /* the clocks before each move */
};

struct offline {
    struct session session;
    struct terms terms;
    int bot_level; /* 0 for two people */
    char names[2][NAME_SIZE];
    struct random random;
    struct engine_runner *runner;
    struct event *deadline;
    struct local_game current;
    struct local_game before_restart; /* which undo brings back; its id is 0 if none */
    struct history_key recorded;
    int64_t last_id;
};

static struct offline *offline_of(struct session *session)
{
    return CONTAINER_OF(session, struct offline, session);
}

static void choose_names(const struct game_request *request, const char *name,
                         char names[2][NAME_SIZE])
{
    const char *second = request->opponent[0] ? request->opponent : "player2";
    snprintf(names[0], NAME_SIZE, "%s", name[0] ? name : "player1");
    snprintf(names[1], NAME_SIZE, "%s", request->asked.bot_level ? COMPUTER_NAME : second);
    if (!name[0] && (request->asked.bot_level || request->opponent[0]))
        login_name(names[0]);
}

static bool are_same_name(const char *a, const char *b)
{
    char *keys[] = {name_key(a), name_key(b)};
    bool same = strcmp(keys[0], keys[1]) == 0;
    free(keys[0]);
    free(keys[1]);
    return same;
}

bool offline_check(const struct game_request *request, const char *name, struct problem *problem)
{
    char names[2][NAME_SIZE];
    struct terms terms;
    struct refusal refusal;
    choose_names(request, name, names);
    if (request->asked.room[0] || request->asked.rated)
        return problem_set(problem, "room= and rated= are for games on a server");
    if (request->asked.bot_level && request->opponent[0])
        return problem_set(problem, "ask for bot= or for vs=, not both");
    if (are_same_name(names[0], names[1]))
        return problem_set(problem, "both players are called %s; use --name or vs=", names[0]);
    return terms_settle(&request->asked, &terms, &refusal) ||
           problem_set(problem, "%s", refusal.why.text);
}

static void warn(struct offline *offline, const struct problem *problem)
{
    model_note(&offline->session.model, NOTE_ERROR, "Warning: %s", problem->text);
}

/* Counts the match's result `count` times, and brings its standing up to date. */
static void keep_score(struct offline *offline, struct match *match, int count)
{
    char computer[32];
    snprintf(computer, sizeof computer, COMPUTER_NAME "/%d", offline->bot_level);
    struct pairing pairing = {match->terms.variant.rule->name, {match->names[0], match->names[1]}};
    if (offline->bot_level)
        pairing.names[seat_other(offline->current.first_player)] = computer;

    struct problem problem;
    enum seat winner = match_seat_of(match, result_winner(match->result));
    if (!(count ? scores_add(&pairing, winner, count, &match->standing, &problem)
                : scores_read(&pairing, &match->standing, &problem)))
        warn(offline, &problem);
    if (count > 0)
        offline->recorded = history_new_key();
    if (count && !history_store(&offline->recorded, count > 0 ? match : NULL, &problem))
        warn(offline, &problem);
}

static void step(struct offline *offline, const struct action *action);

static void on_decision(void *context, const struct engine_task *task)
{
    struct offline *offline = context;
    struct action action = engine_task_action(task);
    offline->session.model.is_thinking = false;
    step(offline, &action);
}

/* Nobody is kept waiting by a slow first move here, so only the clocks end a game. */
static int64_t deadline_of(const struct match *match)
{
    return match_both_acted(match) ? match_deadline(match) : NEVER;
}

/* After any change of the position: set the timer, and let the computer think if it is its turn. */
static void after_change(struct offline *offline)
{
    const struct match *match = &offline->session.model.match;
    int64_t now_ms = monotonic_ms();
    engine_runner_cancel(offline->runner);
    offline->session.model.is_thinking = false;
    evtimer_del(offline->deadline);
    if (deadline_of(match) != NEVER)
        timer_set(offline->deadline, deadline_of(match) - now_ms + 1);
    enum seat actor = match_turn(match).seat;
    if (!offline->bot_level || actor != seat_other(offline->current.first_player))
        return;
    struct search_options options = {offline->bot_level, random_next(&offline->random),
                                     THINKING_MS};
    offline->session.model.is_thinking = true;
    engine_runner_play(offline->runner, match, options, on_decision);
}

static void start_game(struct offline *offline, enum seat first_player)
{
    struct model *model = &offline->session.model;
    struct match match;
    match_start(&match, &offline->terms, monotonic_ms());
    match.id = ++offline->last_id;
    memcpy(match.names[first_player], offline->names[0], NAME_SIZE);
    memcpy(match.names[seat_other(first_player)], offline->names[1], NAME_SIZE);

    /* If the file fails us, the score runs on in memory. */
    bool swaps = first_player != offline->current.first_player;
    match.standing.wins[swaps] = model->match.standing.wins[0];
    match.standing.wins[!swaps] = model->match.standing.wins[1];
    match.standing.draws = model->match.standing.draws;
    offline->current.first_player = first_player;
    keep_score(offline, &match, 0);
    model_set_game(model, &match, first_player);
    after_change(offline);
}

static void step(struct offline *offline, const struct action *action)
{
    struct model *model = &offline->session.model;
    int64_t now_ms = monotonic_ms();
    if (deadline_of(&model->match) <= now_ms)
        action = &TICK;
    struct match outcome = model->match;
    struct step taken;
    struct refusal refusal;
    if (!match_step(&outcome, action, now_ms, &taken, &refusal)) {
        model_note(model, NOTE_ERROR, "%s", refusal.why.text);
        return;
    }
    memcpy(offline->current.left_before[model->match.game.move_count], model->match.clock.left_ms,
           sizeof model->match.clock.left_ms);
    for (int i = 0; i < taken.event_count; i++) {
        struct match_event *event = &taken.events[i];
        if (event->kind == EVENT_OVER && outcome.result != RESULT_VOID) {
            keep_score(offline, &outcome, 1);
            event->over.standing = outcome.standing;
        }
        model_apply(model, event, now_ms);
    }
    offline->before_restart.match.id = 0;
    after_change(offline);
}

static void on_deadline(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    step(context, &TICK);
}

static void undo_restart(struct offline *offline)
{
    offline->current = offline->before_restart;
    offline->before_restart.match.id = 0;
    clock_set_stopped(&offline->current.match.clock, false, monotonic_ms());
    model_set_game(&offline->session.model, &offline->current.match, offline->current.first_player);
    after_change(offline);
}

static void undo(struct offline *offline)
{
    struct model *model = &offline->session.model;
    struct match *match = &model->match;
    int move_count = offline->bot_level ? match_last_move_by(match, offline->current.first_player)
                                        : match->game.move_count - 1;
    if (move_count < 0 && offline->before_restart.match.id) {
        undo_restart(offline);
        return;
    }
    if (move_count < 0) {
        model_note(model, NOTE_ERROR, "There is no move to take back.");
        return;
    }
    if (match_is_over(match) && match->result != RESULT_VOID)
        keep_score(offline, match, -1);
    struct match_event event = {.kind = EVENT_UNDONE, .seat = model->you, .move_count = move_count};
    memcpy(event.left_ms, offline->current.left_before[move_count], sizeof event.left_ms);
    model_apply(model, &event, monotonic_ms());
    after_change(offline);
}

static void restart(struct offline *offline)
{
    struct model *model = &offline->session.model;
    bool loses_moves =
        model_is_playing(model) &&
        (model->shares_keys ? model->match.game.move_count > 0 : model->match.acted[model->you]);
    if (loses_moves) {
        offline->before_restart = offline->current;
        offline->before_restart.match = model->match;
        clock_set_stopped(&offline->before_restart.match.clock, true, monotonic_ms());
    }
    start_game(offline, offline->current.first_player);
    if (loses_moves)
        model_note(model, NOTE_NEWS, "Started again. Undo brings the last game back.");
}

/* Two people at one keyboard have agreed before they press the key. */
static void agree_draw(struct offline *offline)
{
    struct model *model = &offline->session.model;
    if (offline->bot_level && model_is_playing(model)) {
        model_note(model, NOTE_NEWS, "The computer plays on.");
        return;
    }
    if (model_is_playing(model))
        model->match.offers[seat_other(model->you)] = OFFER_DRAW;
    step(offline, &(struct action){.kind = ACTION_OFFER, .seat = model->you, .offer = OFFER_DRAW});
}

static void act(struct session *session, const struct action *action)
{
    struct offline *offline = offline_of(session);
    enum offer offer = action->kind == ACTION_OFFER ? action->offer : OFFER_NONE;
    if (offer == OFFER_UNDO)
        undo(offline);
    else if (offer == OFFER_RESTART)
        restart(offline);
    else if (offer == OFFER_DRAW)
        agree_draw(offline);
    else if (offer == OFFER_REMATCH && match_is_over(&session->model.match))
        start_game(offline, seat_other(offline->current.first_player));
    else
        step(offline, action);
}

static void on_hint(void *context, const struct engine_task *task)
{
    const struct engine_decision *decision = &task->decision;
    struct offline *offline = context;
    struct model *model = &offline->session.model;
    model->is_thinking = false;
    model->has_hint = !decision->is_choice;
    model->hint = decision->cell;
    if (decision->is_choice)
        model_note(model, NOTE_NEWS, "Hint: choose %s.", choice_name(decision->choice));
    else
        model_note(model, NOTE_NEWS, "Hint: %s%s.", cell_name(decision->cell).text,
                   decision->forced_plies > 0 ? ", which forces a win" : "");
}

static void hint(struct session *session)
{
    struct offline *offline = offline_of(session);
    struct search_options options = {ENGINE_MAX_LEVEL, random_next(&offline->random), HINT_MS};
    session->model.is_thinking = true;
    engine_runner_analyse(offline->runner, &session->model.match.game, options, on_hint);
}

static void free_offline(struct session *session)
{
    struct offline *offline = offline_of(session);
    engine_runner_free(offline->runner);
    event_free(offline->deadline);
    free(offline);
}

struct session *offline_open(struct event_base *base, const struct game_request *request,
                             const char *name, uint64_t seed)
{
    static const struct session_methods methods = {.act = act, .hint = hint, .free = free_offline};
    const struct asked_terms *asked = &request->asked;
    struct offline *offline = xcalloc(1, sizeof *offline);
    offline->session.methods = &methods;
    offline->session.base = base;
    offline->session.model.shares_keys = !asked->bot_level;
    offline->session.model.request = *request;
    offline->bot_level = asked->bot_level;
    offline->random.state = seed;
    offline->runner = engine_runner_new(base, offline);
    offline->deadline = must_have(evtimer_new(base, on_deadline, offline));
    terms_settle(asked, &offline->terms, &(struct refusal){0});
    choose_names(request, name, offline->names);
    start_game(offline, asked->wants_side && asked->side == SIDE_X ? SEAT_SECOND : SEAT_FIRST);
    return &offline->session;
}
