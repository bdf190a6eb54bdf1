/*
 * The protocol keeps the model up to date, and gets the bot back to its seat after an outage. Its
 * events only update what the bridge knows. advance() then works out the next command from that,
 * whenever no other is unanswered, so a command that was lost or refused is simply due again.
 */
#include "client/bot/bridge.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/loop.h"
#include "client/base/names.h"
#include "client/base/report.h"
#include "client/bot/player.h"
#include "client/bot/repertoire.h"
#include "client/protocol/connection.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/wire/unicode.h"

enum {
    GOODBYE_MS = 3000,
    OPPONENT_MS = 60 * 1000, /* for a stranger's rematch, or a friend's return between games */
    RATE_PAUSE_MS = 2000,
    CLAIM_PAUSE_MS = 5000,
    OUTAGE_MS = 10 * 60 * 1000,
};

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

/* What the bot remembers of its latest game, also once the model has let go of it. */
struct latest_game {
    int64_t id; /* 0 if there is none */
    enum seat seat;
    char opponent[NAME_SIZE];
    time_t started;
    bool opponent_is_away;
    bool is_counted;
};

struct bridge {
    struct event_base *base;
    const struct bridge_options *options;
    struct series *series;
    const struct bot_engine *engine;
    struct bot_player *player;
    struct model model;
    struct connection connection;
    struct event *pause;       /* pending while a refused command waits to be tried again */
    struct event *offer_pause; /* likewise for answers to offers, which must not hold up a move */
    struct event *timeout;     /* pending while an opponent is waited for, and at the very end */
    struct event *signals[COUNT_OF(STOP_SIGNALS)];
    bool is_leaving;
    int status;

    struct latest_game game;
    struct action sent; /* the last */
    bool told_of_delay; /* in finding the next game */
    bool rematch_is_off;
    bool may_join; /* the tournament's terms are known to suit */
    bool has_joined;
    bool was_cut_off; /* an outage, not a wish to stop, may have parted the players */
};

PRINTF_LIKE(1, 2) static void note(const char *format, ...)
{
    struct problem line;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&line, format, arguments);
    va_end(arguments);
    copy_safely(line.text, sizeof line.text, line.text);
    fprintf(stderr, "inarow: %s\n", line.text);
}

/* Waits for the server to close, so that the name is free by the time that the program ends. */
static void leave(struct bridge *bridge, int status)
{
    bridge->status = status;
    bridge->is_leaving = true;
    bot_player_follow(bridge->player, NULL, SEAT_NONE);
    protocol_withdraw(&bridge->connection.protocol);
    protocol_quit(&bridge->connection.protocol);
    connection_flush(&bridge->connection);
    timer_set(bridge->timeout, link_is_open(bridge->connection.link) ? GOODBYE_MS : 0);
}

static void end_series_early(struct bridge *bridge, const char *opponent)
{
    note("%s wants no further game, so the series ends here", opponent);
    leave(bridge, series_played(bridge->series) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool takes_all_comers(const struct bridge *bridge)
{
    const struct game_request *request = &bridge->options->request;
    return !request->asked.room[0] && !request->opponent[0] && !request->asked.bot_level &&
           !bridge->options->tournament;
}

static bool is_ready(const struct bridge *bridge)
{
    return bridge->model.connection == CONNECTION_UP &&
           protocol_is_idle(&bridge->connection.protocol);
}

static void act(struct bridge *bridge, struct action action)
{
    bridge->sent = action;
    protocol_act(&bridge->connection.protocol, &action);
}

/* Like the server's own engine, it agrees to everything but a draw. */
static void play_on(struct bridge *bridge)
{
    enum offer offer = model_their_offer(&bridge->model);
    bool declines = offer == OFFER_DRAW || bridge->game.opponent_is_away;
    struct action action = {0};
    bool has_action = bot_player_next_action(bridge->player, &action);
    bool may_answer = !evtimer_pending(bridge->offer_pause, NULL);
    /* A move declines too, so no stream of offers can keep the bot from making it. */
    bool action_goes_first = has_action && (declines || action.kind == ACTION_RESIGN);
    if (offer != OFFER_NONE && may_answer && !action_goes_first)
        act(bridge, (struct action){declines ? ACTION_DECLINE : ACTION_OFFER, .offer = offer});
    else if (has_action)
        act(bridge, action);
    else if (model_your_offer(&bridge->model) != OFFER_NONE && may_answer)
        act(bridge, (struct action){.kind = ACTION_WITHDRAW}); /* it accepted one just withdrawn */
}

/* Whether the next game must be asked for afresh, though it is with the same opponent. */
static bool awaits_friend(const struct bridge *bridge)
{
    return bridge->game.id && !takes_all_comers(bridge);
}

static void seek(struct bridge *bridge)
{
    struct game_request request = bridge->options->request;
    if (awaits_friend(bridge)) {
        request.asked.wants_side = !request.asked.rated;
        request.asked.side = bridge->game.seat == SEAT_FIRST ? SIDE_X : SIDE_O;
        if (!evtimer_pending(bridge->timeout, NULL))
            timer_set(bridge->timeout, OPPONENT_MS);
    }
    protocol_seek(&bridge->connection.protocol, &request);
}

/* Joining would take a place in the draw, and say that the bot knows the rules. */
static void ask_tournament_terms(struct bridge *bridge)
{
    const char *room = bridge->options->request.asked.room;
    char *words =
        xasprintf("%" PRId64 "%s%s", bridge->options->tournament, room[0] ? " room=" : "", room);
    protocol_typed_list(&bridge->connection.protocol, LIST_TOURNAMENTS, words);
    free(words);
}

static void on_tournament_terms(struct bridge *bridge)
{
    const struct listing *listing = &bridge->model.listing;
    struct problem problem;
    /* If it isn't listed, the server says why in its answer to `join`. */
    bridge->may_join =
        listing->count == 0 ||
        repertoire_has_tournament(bridge->engine, &listing->items[0].asked, &problem);
    if (bridge->may_join)
        return;
    note("not joining tournament %" PRId64 ": %s", bridge->options->tournament, problem.text);
    leave(bridge, EXIT_FAILURE);
}

static void find_next_game(struct bridge *bridge)
{
    const struct bridge_options *options = bridge->options;
    if (options->tournament && !bridge->may_join) {
        ask_tournament_terms(bridge);
        return;
    }
    if (options->tournament) { /* its games come by themselves */
        protocol_join(&bridge->connection.protocol, options->tournament,
                      options->request.asked.room);
        return;
    }
    if (bridge->model.has_game && !bridge->rematch_is_off) {
        if (model_your_offer(&bridge->model) != OFFER_REMATCH)
            act(bridge, (struct action){ACTION_OFFER, .offer = OFFER_REMATCH});
    } else if (awaits_friend(bridge) && !bridge->was_cut_off) {
        end_series_early(bridge, bridge->game.opponent);
    } else {
        seek(bridge);
    }
}

static void advance(void *context)
{
    struct bridge *bridge = context;
    const char *refusal = bot_player_refusal(bridge->player);
    bool may_send = is_ready(bridge) && !evtimer_pending(bridge->pause, NULL);
    if (bridge->is_leaving)
        return;
    if (bridge->model.connection == CONNECTION_ENDED)
        leave(bridge, report_failure(bridge->model.failure.text));
    else if (refusal)
        leave(bridge, report_failure(refusal));
    else if (series_is_complete(bridge->series))
        leave(bridge, EXIT_SUCCESS);
    else if (may_send && model_is_playing(&bridge->model))
        play_on(bridge);
    else if (may_send && !bridge->model.seeking)
        find_next_game(bridge);
    connection_flush(&bridge->connection);
}

/* Neither a stranger who walks off nor a friend who never comes back may keep the bot. */
static int64_t time_until_claim(const struct bridge *bridge)
{
    const struct match *match = &bridge->model.match;
    int64_t wait_ms = match->policy->idle_claim_ms + PROTOCOL_RETRY_MS;
    if (match->terms.fixture.tournament)
        return NEVER;
    if (match->adjourned)
        return wait_ms - (monotonic_ms() - match->adjourned_ms);
    if (takes_all_comers(bridge) && !time_is_limited(match->terms.time) &&
        !model_is_your_turn(&bridge->model))
        return wait_ms - clock_spent(&match->clock, monotonic_ms());
    return NEVER;
}

static void follow_match(struct bridge *bridge)
{
    const struct match *match = &bridge->model.match;
    struct latest_game *game = &bridge->game;
    game->opponent_is_away = match->gone[seat_other(game->seat)];
    bot_player_follow(bridge->player, match, game->seat);
    if (!match_is_over(match) && time_until_claim(bridge) != NEVER)
        timer_set(bridge->timeout, time_until_claim(bridge));
    else if (match_is_over(match) && takes_all_comers(bridge))
        timer_set(bridge->timeout, OPPONENT_MS);
    else if (!game->is_counted)
        evtimer_del(bridge->timeout);
    if (match_is_over(match) && !game->is_counted) {
        game->is_counted = true;
        series_add(bridge->series, match, game->seat, game->started);
    }
}

static void on_game(struct bridge *bridge)
{
    const struct model *model = &bridge->model;
    if (model->match.id != bridge->game.id) {
        bridge->game = (struct latest_game){model->match.id, model->you, .started = time(NULL)};
        memcpy(bridge->game.opponent, model->match.names[seat_other(model->you)], NAME_SIZE);
        series_announce(bridge->series, &model->match);
    }
    if (model_is_playing(model))
        bridge->rematch_is_off = bridge->was_cut_off = bridge->told_of_delay = false;
    follow_match(bridge);
}

static void on_match_event(struct bridge *bridge, const struct match_event *event)
{
    if (event->kind == EVENT_DECLINED && event->offer == OFFER_REMATCH)
        bridge->rematch_is_off = true;
    if (event->kind == EVENT_OVER && event->over.reason != REASON_LEFT &&
        bridge->game.opponent_is_away)
        bridge->was_cut_off = true;
    if (event->kind == EVENT_GONE && event->seat != bridge->game.seat)
        note("%s has lost the connection", bridge->game.opponent);
    follow_match(bridge);
}

static void on_action_refused(struct bridge *bridge, const struct protocol_event *refusal)
{
    enum action_kind kind = bridge->sent.kind;
    enum error_code code = refusal->code;
    bool is_passing = protocol_refusal_is_passing(refusal);
    if (kind == ACTION_CLAIM)
        return; /* on_timeout() tries again */
    if (kind == ACTION_OFFER && bridge->sent.offer == OFFER_REMATCH) {
        if (is_passing)
            timer_set(bridge->pause, RATE_PAUSE_MS);
        else
            bridge->rematch_is_off = code != ERROR_STALE;
        return;
    }
    if (code == ERROR_FORBIDDEN || code == ERROR_OCCUPIED || code == ERROR_OFF_BOARD)
        bot_player_forfeit(bridge->player, "made a move that the server refused");
    /* An event crossed the command, and has come before this reply, so there is no need to wait. */
    if (!model_is_playing(&bridge->model) || code == ERROR_NOT_FOUND || code == ERROR_STALE)
        return;
    if (kind == ACTION_OFFER || kind == ACTION_DECLINE || kind == ACTION_WITHDRAW)
        timer_set(bridge->offer_pause, RATE_PAUSE_MS);
    else
        timer_set(bridge->pause, PROTOCOL_RETRY_MS);
}

static void on_refused(struct bridge *bridge, const struct protocol_event *refusal)
{
    enum command command = refusal->command;
    /* After an outage, the player of vs= may not be back yet. */
    bool friend_is_late = command == COMMAND_PLAY && bridge->game.id &&
                          (refusal->code == ERROR_BUSY || refusal->code == ERROR_NOT_FOUND);
    bool is_entry = command == COMMAND_JOIN || command == COMMAND_TYPED_LIST;
    if (friend_is_late) {
        timer_set(bridge->pause, PROTOCOL_RETRY_MS);
    } else if ((command == COMMAND_PLAY || is_entry) && protocol_refusal_is_passing(refusal)) {
        if (!bridge->told_of_delay)
            note("trying again, as the server says: %s", refusal->text);
        bridge->told_of_delay = true;
        timer_set(bridge->pause, RATE_PAUSE_MS);
    } else if (command == COMMAND_MOVE || command == COMMAND_ACTION) {
        on_action_refused(bridge, refusal);
    } else if (is_entry) {
        /* After an outage, it is how the bot learns that the tournament is over. */
        note("the server says: %s", refusal->text);
        leave(bridge, bridge->has_joined ? EXIT_SUCCESS : EXIT_FAILURE);
    } else if (command == COMMAND_AUTH || command == COMMAND_NAME || command == COMMAND_PLAY) {
        struct problem why;
        if (refusal->code == ERROR_TERMS &&
            repertoire_explains(bridge->engine, refusal->text, &why))
            note("%s", why.text);
        else
            note("the server says: %s", refusal->text);
        if (refusal->code == ERROR_DENIED && !bridge->options->account_token)
            note("'inarow bot --help' tells how a bot signs in");
        leave(bridge, EXIT_FAILURE);
    }
}

static void on_stop_signal(evutil_socket_t number, short what, void *context)
{
    (void)number, (void)what;
    struct bridge *bridge = context;
    if (bridge->is_leaving)
        return;
    note("stopping%s", model_is_playing(&bridge->model)
                           ? "; the unfinished game is given up, and not counted"
                           : "");
    leave(bridge, bridge->series->length == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Not before the question about a new key, which Ctrl-C must end. What nohup ignores stays so. */
static void catch_signals(struct bridge *bridge)
{
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        struct sigaction present;
        sigaction(STOP_SIGNALS[i], NULL, &present);
        if (bridge->signals[i] || present.sa_handler == SIG_IGN)
            continue;
        bridge->signals[i] =
            must_have(evsignal_new(bridge->base, STOP_SIGNALS[i], on_stop_signal, bridge));
        event_add(bridge->signals[i], NULL);
    }
}

static void on_event(void *context, const struct protocol_event *event)
{
    struct bridge *bridge = context;
    switch (event->kind) {
    case PROTOCOL_GREETED:
        catch_signals(bridge);
        break;
    case PROTOCOL_RECONNECTED:
        note("connected again");
        break;
    case PROTOCOL_ACCEPTED:
        if (event->command == COMMAND_PLAY && bridge->model.seeking)
            note("waiting for an opponent");
        if (event->command == COMMAND_JOIN)
            note("in tournament %" PRId64 " as %s", bridge->options->tournament,
                 bridge->model.name);
        bridge->has_joined |= event->command == COMMAND_JOIN;
        if (event->command == COMMAND_TYPED_LIST)
            on_tournament_terms(bridge);
        break;
    case PROTOCOL_REFUSED:
        on_refused(bridge, event);
        break;
    case PROTOCOL_NOT_SENT:
        if (event->command == COMMAND_AUTH)
            leave(bridge, report_failure("the account's token isn't plain text"));
        break;
    case PROTOCOL_NAME_TAKEN:
        note("the name %s is taken, so a number is added to it", event->name);
        break;
    case PROTOCOL_GAME:
        on_game(bridge);
        break;
    case PROTOCOL_GAME_LOST:
        note("the server no longer has game %" PRId64 ", so it doesn't count", bridge->game.id);
        bridge->game.id = 0;
        bot_player_follow(bridge->player, NULL, SEAT_NONE);
        break;
    case PROTOCOL_MATCH_EVENT:
        on_match_event(bridge, event->match_event);
        break;
    case PROTOCOL_TOURNAMENT_ENDED:
        note("the tournament is over%s%s", event->text[0] ? ": " : "", event->text);
        leave(bridge, EXIT_SUCCESS);
        break;
    case PROTOCOL_DROPPED:
        note("out of the tournament: %s", event->text);
        leave(bridge, EXIT_FAILURE);
        break;
    case PROTOCOL_NOTICE:
        note("the server's operator says: %s", event->text);
        break;
    case PROTOCOL_CHALLENGED: /* it plays on its own terms only, but leaves nobody waiting */
        if (!names_are_same(event->name, bridge->options->request.opponent))
            protocol_decline_challenge(&bridge->connection.protocol, event->name);
        break;
    case PROTOCOL_CHALLENGE_DECLINED:
    case PROTOCOL_CHALLENGED_LEFT:
        end_series_early(bridge, event->name);
        break;
    default:
        break;
    }
}

static void on_lost(void *context, const struct link_loss *loss)
{
    struct bridge *bridge = context;
    bool gives_up = loss->is_final || (loss->down_ms > OUTAGE_MS && bridge->series->length > 0);
    if (bridge->is_leaving) {
        event_base_loopbreak(bridge->base);
    } else if (gives_up) {
        leave(bridge, report_failure(loss->why.text));
    } else if (bridge->model.connection != CONNECTION_DOWN) {
        note("%s; connecting again", loss->why.text);
        bridge->model.connection = CONNECTION_DOWN;
        bridge->model.seeking = false; /* seek() asks again, and sets its time limit anew */
        bridge->was_cut_off = bridge->rematch_is_off = true;
        evtimer_del(bridge->timeout);
    }
}

static void on_pause_over(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    advance(context);
}

static void on_timeout(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct bridge *bridge = context;
    bool is_playing = model_is_playing(&bridge->model);
    /* A rated game's claim is refused for a while. Any change of the match sets this anew. */
    if (is_playing && !bridge->is_leaving)
        timer_set(bridge->timeout, CLAIM_PAUSE_MS);

    if (bridge->is_leaving)
        event_base_loopbreak(bridge->base);
    else if (!is_playing && !takes_all_comers(bridge))
        end_series_early(bridge, bridge->game.opponent);
    else if (!is_playing)
        bridge->rematch_is_off = true;
    else if (is_ready(bridge))
        act(bridge, (struct action){.kind = ACTION_CLAIM});
    advance(bridge);
}

int bridge_run(struct event_base *base, const struct bridge_options *options,
               struct bot_engine *engine, struct series *series)
{
    static const struct connection_handlers handlers = {.changed = advance, .lost = on_lost};
    struct bridge bridge = {.base = base, .options = options, .series = series, .engine = engine};
    struct text can = {0};
    repertoire_write(&can, engine);
    struct protocol *protocol = &bridge.connection.protocol;
    *protocol = (struct protocol){.model = &bridge.model,
                                  .handler = on_event,
                                  .context = &bridge,
                                  .is_unattended = true,
                                  .can = can.bytes};
    snprintf(protocol->wanted_name, NAME_SIZE, "%s", options->name);
    if (options->account_token)
        snprintf(protocol->account_token, TOKEN_SIZE, "%s", options->account_token);
    bridge.player = bot_player_new(base, engine, options->settings, advance, &bridge);
    bridge.pause = must_have(evtimer_new(base, on_pause_over, &bridge));
    bridge.offer_pause = must_have(evtimer_new(base, on_pause_over, &bridge));
    bridge.timeout = must_have(evtimer_new(base, on_timeout, &bridge));
    connection_open(&bridge.connection, base, &options->target, &handlers);

    event_base_dispatch(base);

    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (bridge.signals[i])
            event_free(bridge.signals[i]);
    connection_close(&bridge.connection);
    event_free(bridge.timeout);
    event_free(bridge.offer_pause);
    event_free(bridge.pause);
    bot_player_free(bridge.player);
    model_free(&bridge.model);
    text_free(&can);
    return bridge.status;
}
