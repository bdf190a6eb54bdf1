#include "client/session/offline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/loop.h"
#include "client/base/names.h"
#include "client/engine/runner.h"
#include "client/saved/history.h"
#include "client/saved/levels.h"
#include "client/saved/scores.h"
#include "client/saved/unfinished.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/random.h"
#include "common/match/local.h"
#include "common/rules/notation.h"
#include "common/wire/act_text.h"
#include "common/wire/name.h"

struct offline {
    struct session session;
    struct computer computer;
    /* If the computer adapts. A game that is continued may be from before the level last moved. */
    enum level reached_level;
    enum level next_level;
    struct random random;
    struct engine_runner *runner;
    struct event *deadline;
    struct local_play play; /* the model follows its match */
    struct history_key recorded;
    struct unfinished_hold kept;

    bool is_practice;            /* from a study's position: it is neither scored nor kept */
    struct match practice_start; /* where a restart or a rematch goes back to */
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
    if (names_are_same(names[0], names[1]))
        return problem_set(problem, "both players are called %s; give one another name", names[0]);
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
    if (offline->is_practice)
        return;
    char computer[32];
    snprintf(computer, sizeof computer, COMPUTER_NAME "/%s",
             offline->computer.adapts ? "auto" : level_name(offline->computer.level));
    struct pairing pairing = {match->terms.variant.rule->name, {match->names[0], match->names[1]}};
    if (offline->computer.level)
        pairing.names[seat_other(offline->play.now.first_player)] = computer;

    struct problem problem;
    enum seat winner = match_seat_of(match, result_winner(match->result));
    if (!(count ? scores_add(&pairing, winner, count, &match->standing, &problem)
                : scores_read(&pairing, &match->standing, &problem)))
        warn(offline, &problem);
    if (count > 0)
        offline->recorded = history_new_key();
    if (count &&
        !history_store(&offline->recorded, count > 0 ? match : NULL,
                       offline->computer.level ? offline->play.now.first_player : SEAT_NONE,
                       &problem))
        warn(offline, &problem);
}

/* A game is worth keeping from a person's first move to its end. */
static void keep_game(struct offline *offline)
{
    const struct local_game *now = &offline->play.now;
    const struct match *match = &now->match;
    bool has_begun =
        offline->computer.level ? match->acted[now->first_player] : match->game.move_count > 0;
    bool is_wanted = !offline->is_practice && has_begun && !match_is_over(match);
    struct unfinished_game game = {0, time(NULL), offline->computer, now->first_player, *match};
    struct problem problem;
    bool stored = unfinished_store(&offline->kept, is_wanted ? &game : NULL, &problem);
    struct model *model = &offline->session.model;
    if (!stored && !model->would_be_lost)
        warn(offline, &problem);
    model->is_kept = is_wanted && stored;
    model->would_be_lost = is_wanted && !stored;
}

static void act(struct session *session, const struct action *action);

static void on_decision(void *context, const struct engine_task *task)
{
    struct offline *offline = context;
    struct action action = engine_task_action(task);
    offline->session.model.is_thinking = false;
    act(&offline->session, &action);
}

/* After any change of the position: set the timer, and let the computer think if it is its turn. */
static void after_change(struct offline *offline)
{
    int64_t deadline_ms = local_deadline(&offline->play);
    engine_runner_cancel(offline->runner);
    evtimer_del(offline->deadline);
    if (deadline_ms != NEVER)
        timer_set(offline->deadline, deadline_ms - monotonic_ms() + 1);
    offline->session.model.is_thinking = local_is_computers_turn(&offline->play);
    if (!offline->session.model.is_thinking)
        return;
    struct search_options options = {offline->computer.level, random_next(&offline->random),
                                     offline->computer.think_ms, engine_threads_to_spare()};
    engine_runner_play(offline->runner, &offline->play.now.match, options, on_decision);
}

/* If the file of scores fails us, the score runs on in memory. */
static void show_game(struct offline *offline)
{
    struct local_game *game = &offline->play.now;
    keep_score(offline, &game->match, 0);
    model_set_game(&offline->session.model, &game->match, game->first_player);
    if (offline->computer.adapts)
        model_note(&offline->session.model, NOTE_PLAY, "The computer plays at level %s.",
                   level_name(offline->computer.level));
}

static bool is_scored(const struct match *match)
{
    return match_is_over(match) && match->result != RESULT_VOID;
}

static void show_event(struct offline *offline, struct match_event *event, int64_t now_ms)
{
    struct model *model = &offline->session.model;
    struct match *match = &offline->play.now.match;
    if (event->kind == EVENT_OVER && is_scored(match)) {
        keep_score(offline, match, 1);
        event->over.standing = match->standing;
    } else if (event->kind == EVENT_UNDONE && is_scored(&model->match)) {
        keep_score(offline, &model->match, -1);
        match->standing = model->match.standing;
    }
    model_apply(model, event, now_ms);
}

static void set_level(struct offline *offline, enum level level)
{
    offline->computer.level = offline->reached_level = offline->next_level = level;
    offline->session.model.request.asked.bot_level = level;
}

static bool read_reached_level(struct offline *offline, const struct match *match, enum seat person,
                               struct problem *problem)
{
    bool is_read = !offline->computer.adapts ||
                   levels_read(match->terms.variant.rule->name, match->names[person],
                               &offline->reached_level, problem);
    offline->next_level = offline->reached_level;
    return is_read;
}

/* Taking back the end of a game takes back its step too. */
static void adapt(struct offline *offline)
{
    const struct local_game *now = &offline->play.now;
    enum level next = local_next_level(&offline->play, offline->reached_level);
    struct problem problem;
    if (!offline->computer.adapts || next == offline->next_level)
        return;
    offline->next_level = next;
    if (!levels_store(now->match.terms.variant.rule->name, now->match.names[now->first_player],
                      next, &problem))
        warn(offline, &problem);
    if (match_is_over(&now->match))
        model_note(&offline->session.model, NOTE_NEWS, "The next game is at level %s.",
                   level_name(next));
}

static void begin(struct offline *offline, const struct match *match, enum seat first_player)
{
    local_open(&offline->play, match, first_player, offline->computer.level > 0);
    show_game(offline);
    after_change(offline);
}

static void act(struct session *session, const struct action *action)
{
    struct offline *offline = offline_of(session);
    struct model *model = &session->model;
    int64_t now_ms = monotonic_ms();
    int64_t id = model->match.id;
    struct local_change change;
    struct refusal refusal;
    if (offline->is_practice && action->kind == ACTION_OFFER &&
        (action->offer == OFFER_RESTART || action->offer == OFFER_REMATCH)) {
        begin(offline, &offline->practice_start, offline->play.now.first_player);
        return;
    }
    if (!local_act(&offline->play, action, now_ms, &change, &refusal)) {
        bool is_declined =
            action->kind == ACTION_OFFER && action->offer == OFFER_DRAW && model_is_playing(model);
        model_note(model, is_declined ? NOTE_NEWS : NOTE_ERROR, "%s", refusal.why.text);
        return;
    }
    if (change.is_other_game) {
        set_level(offline, offline->next_level);
        show_game(offline);
    }
    for (int i = 0; i < change.step.event_count; i++)
        show_event(offline, &change.step.events[i], now_ms);
    keep_game(offline);
    adapt(offline);
    after_change(offline);
    if (offline->play.before_restart.match.id == id)
        model_note(model, NOTE_NEWS, "Started again. Undo brings the last game back.");
}

static void on_deadline(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct offline *offline = context;
    act(&offline->session, &(struct action){.kind = ACTION_TICK});
}

static void on_hint(void *context, const struct engine_task *task)
{
    const struct engine_decision *decision = &task->decision;
    struct offline *offline = context;
    struct model *model = &offline->session.model;
    model->is_thinking = false;
    model->has_hint = decision->act == ACT_STONE;
    model->hint = decision->cell;

    struct action action = engine_task_action(task);
    struct text command = {0};
    act_write(&command, &action);
    if (action.kind == ACTION_PROPOSE)
        model->draft = (struct draft){true, action.proposal};
    if (action.kind == ACTION_CHOOSE && model->match.game.opening->is_championship)
        model_note(model, NOTE_NEWS, "Hint: %s.",
                   action.choice == choice_of_side(match_next(&model->match)) ? "stay" : "swap");
    else if (action.kind == ACTION_MOVE)
        model_note(model, NOTE_NEWS, "Hint: %s%s.", cell_name(decision->cell).text,
                   decision->forced_plies > 0 ? ", which forces a win" : "");
    else
        model_note(model, NOTE_NEWS, "Hint: %s.", command.bytes);
    text_free(&command);
}

static void hint(struct session *session)
{
    struct offline *offline = offline_of(session);
    struct search_options options = {ENGINE_MAX_LEVEL, random_next(&offline->random), LOCAL_HINT_MS,
                                     engine_threads_to_spare()};
    session->model.is_thinking = true;
    engine_runner_analyse(offline->runner, &session->model.match.game, options, on_hint);
}

static void free_offline(struct session *session)
{
    struct offline *offline = offline_of(session);
    if (session->model.is_kept && time_is_limited(session->model.match.terms.time))
        keep_game(offline); /* with the time that this turn has taken */
    unfinished_release(&offline->kept);
    engine_runner_free(offline->runner);
    event_free(offline->deadline);
    free(offline);
}

static struct offline *offline_new(struct event_base *base, struct computer computer, uint64_t seed)
{
    static const struct session_methods methods = {.act = act, .hint = hint, .free = free_offline};
    struct offline *offline = xcalloc(1, sizeof *offline);
    offline->session.methods = &methods;
    offline->session.base = base;
    offline->session.model.shares_keys = !computer.level;
    offline->computer = computer;
    set_level(offline, computer.level);
    offline->random.state = seed;
    offline->runner = engine_runner_new(base, offline);
    offline->deadline = must_have(evtimer_new(base, on_deadline, offline));
    return offline;
}

static void name_players(struct match *match, const struct game_request *request, const char *name,
                         enum seat first_player)
{
    char names[2][NAME_SIZE];
    choose_names(request, name, names);
    memcpy(match->names[first_player], names[0], NAME_SIZE);
    memcpy(match->names[seat_other(first_player)], names[1], NAME_SIZE);
}

struct session *offline_open(struct event_base *base, const struct game_request *request,
                             const char *name, uint64_t seed)
{
    const struct asked_terms *asked = &request->asked;
    struct terms terms;
    struct match match;
    terms_settle(asked, &terms, &(struct refusal){0});
    enum seat first_player = local_asked_seat(asked);
    match_start(&match, &terms, monotonic_ms());
    match.id = 1;
    name_players(&match, request, name, first_player);
    struct offline *offline = offline_new(base, local_asked_computer(asked), seed);
    struct problem problem;
    bool is_read = read_reached_level(offline, &match, first_player, &problem);
    set_level(offline, offline->reached_level);
    begin(offline, &match, first_player);
    if (!is_read)
        warn(offline, &problem);
    return &offline->session;
}

struct session *offline_practise(struct event_base *base, const struct game_request *request,
                                 const struct game *game, uint64_t seed)
{
    const struct asked_terms *asked = &request->asked;
    struct offline *offline = offline_new(base, local_asked_computer(asked), seed);
    struct match *match = &offline->practice_start;
    offline->is_practice = true;
    match_start(match, &(struct terms){.variant = game->variant, .opening = game->opening},
                monotonic_ms());
    match->id = 1;
    match->game = *game;
    enum seat first_player = !asked->bot_level   ? SEAT_FIRST
                             : asked->wants_side ? match_seat_of(match, asked->side)
                                                 : match_turn(match).seat;
    name_players(match, request, "", first_player);
    begin(offline, match, first_player);
    return &offline->session;
}

struct session *offline_continue(struct event_base *base, int64_t number, uint64_t seed,
                                 struct problem *problem)
{
    struct unfinished_hold hold = {0};
    struct unfinished_game game;
    if (!unfinished_take(&hold, number, &game, problem))
        return NULL;
    struct offline *offline = offline_new(base, game.computer, seed);
    begin(offline, &game.match, game.first_player);
    struct problem damage;
    if (!read_reached_level(offline, &game.match, game.first_player, &damage))
        warn(offline, &damage);
    offline->kept = hold;
    offline->session.model.is_kept = true;
    return &offline->session;
}
