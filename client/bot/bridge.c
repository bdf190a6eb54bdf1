/*
 * One command is in flight at a time. Lines from the server only update what is known, and
 * advance() then works out the next command from that, so a reconnection needs no path of its own.
 */
#include "client/bot/bridge.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/report.h"
#include "client/bot/player.h"
#include "client/net/link.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"

enum {
    RETRY_MS = 500,
    FAREWELL_MS = 3000,
    OPPONENT_MS = 60 * 1000, /* for a stranger's rematch, or a friend's return between games */
    OUTAGE_MS = 10 * 60 * 1000,
    MOST_NAME_VARIANTS = 99,
};

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

enum command { NOTHING, VIEW, AUTH, RESUME, NAME, PLAY, REMATCH, DECLINE, IN_GAME };

/* What the server knows of the present connection. */
struct connection_state {
    enum command awaited;
    bool has_view;
    bool is_signed_in;
    bool is_named;
    bool is_seated; /* and the replica is in step */
    bool is_seeking;
    int name_variant;
    char challenger[NAME_SIZE]; /* to be turned down; or empty */
};

struct bridge {
    struct event_base *base;
    const struct bridge_options *options;
    struct series *series;
    struct bot_player *player;
    struct link *link;
    struct event *pause;    /* pending while a refused command waits to be tried again */
    struct event *patience; /* pending while an opponent is waited for, and at the very end */
    struct event *signals[COUNT_OF(STOP_SIGNALS)];
    struct connection_state now;
    bool is_down;
    bool is_leaving;
    int status;

    bool has_match;
    struct match match;
    enum seat you;
    char *seat_token; /* NULL if the game was reached by signing in */
    time_t started;
    bool is_counted;
    bool rematch_is_off;
    bool was_cut_off; /* an outage, not a wish to stop, may have parted the players */
};

static void set_timer(struct event *timer, int64_t delay_ms)
{
    struct timeval delay = timeval_from_ms(delay_ms);
    evtimer_add(timer, &delay);
}

PRINTF_LIKE(1, 2) static void note(const char *format, ...)
{
    struct problem raw;
    struct text safe = {0};
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&raw, format, arguments);
    va_end(arguments);
    text_add_safe(&safe, raw.text, strlen(raw.text));
    fprintf(stderr, "inarow: %s\n", text_string(&safe));
    text_free(&safe);
}

/* Waits for the server to close, so that the name is free by the time that the program ends. */
static void leave(struct bridge *bridge, int status)
{
    bridge->status = status;
    bridge->is_leaving = true;
    bot_player_follow(bridge->player, NULL, SEAT_NONE);
    link_send(bridge->link, "quit");
    set_timer(bridge->patience, link_is_open(bridge->link) ? FAREWELL_MS : 0);
}

static bool is_playing(const struct bridge *bridge)
{
    return bridge->has_match && !match_is_over(&bridge->match);
}

static bool takes_all_comers(const struct bridge *bridge)
{
    const struct game_request *request = &bridge->options->request;
    return !request->asked.room[0] && !request->opponent[0] && !request->asked.bot_level;
}

static const char *opponent_name(const struct bridge *bridge)
{
    return bridge->match.names[seat_other(bridge->you)];
}

PRINTF_LIKE(3, 4)
static void send_command(struct bridge *bridge, enum command command, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    if (command == IN_GAME || command == REMATCH)
        text_addf(&line, " game=%" PRId64, bridge->match.id);
    link_send(bridge->link, "%s", line.bytes);
    text_free(&line);
    bridge->now.awaited = command;
}

static void send_name(struct bridge *bridge)
{
    char variant[NAME_SIZE];
    name_variant(bridge->options->name, bridge->now.name_variant + 1, variant);
    send_command(bridge, NAME, "name %s",
                 bridge->now.name_variant ? variant : bridge->options->name);
}

static void send_action(struct bridge *bridge, struct action action)
{
    if (action.kind == ACTION_MOVE)
        send_command(bridge, IN_GAME, "move %s n=%d", cell_name(action.cell).text, action.number);
    else if (action.kind == ACTION_CHOOSE)
        send_command(bridge, IN_GAME, "choose %s", choice_name(action.choice));
    else
        send_command(bridge, IN_GAME, "resign");
}

/* Like the server's own engine, it agrees to everything but a draw. */
static void play_on(struct bridge *bridge)
{
    const struct match *match = &bridge->match;
    enum seat other = seat_other(bridge->you);
    enum offer offer = match->offers[other];
    struct action action = {0};
    bool has_action = bot_player_next_action(bridge->player, &action);
    if (offer != OFFER_NONE && action.kind != ACTION_RESIGN)
        send_command(bridge, IN_GAME, "%s",
                     offer == OFFER_DRAW || match->gone[other] ? "decline" : offer_name(offer));
    else if (has_action)
        send_action(bridge, action);
    else if (match->offers[bridge->you] != OFFER_NONE) /* it accepted what was just withdrawn */
        send_command(bridge, IN_GAME, "cancel");
}

static void seek(struct bridge *bridge)
{
    struct game_request request = bridge->options->request;
    if (bridge->has_match && !takes_all_comers(bridge)) {
        request.asked.wants_side = !request.asked.rated;
        request.asked.side = bridge->you == SEAT_FIRST ? SIDE_X : SIDE_O;
        if (!evtimer_pending(bridge->patience, NULL))
            set_timer(bridge->patience, OPPONENT_MS);
    }
    struct text line = {0};
    game_request_write(&line, &request);
    send_command(bridge, PLAY, "%s", line.bytes);
    text_free(&line);
}

static void end_for_want_of(struct bridge *bridge, const char *opponent)
{
    note("%s wants no further game, so the series ends here", opponent);
    leave(bridge, series_played(bridge->series) > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void find_next_game(struct bridge *bridge)
{
    if (bridge->now.is_seeking)
        return;
    if (bridge->has_match && !bridge->rematch_is_off) {
        if (bridge->match.offers[bridge->you] != OFFER_REMATCH)
            send_command(bridge, REMATCH, "rematch");
    } else if (!bridge->has_match || bridge->was_cut_off || takes_all_comers(bridge)) {
        seek(bridge);
    } else {
        end_for_want_of(bridge, opponent_name(bridge));
    }
}

static void decline_challenge(struct bridge *bridge)
{
    send_command(bridge, DECLINE, "decline %s", bridge->now.challenger);
    bridge->now.challenger[0] = '\0';
}

static void send_next(struct bridge *bridge)
{
    const struct connection_state *now = &bridge->now;
    if (bridge->options->account_token && !now->is_signed_in)
        send_command(bridge, AUTH, "auth %s", bridge->options->account_token);
    else if (!now->has_view)
        send_command(bridge, VIEW, "view none");
    else if (is_playing(bridge) && !now->is_seated && bridge->seat_token)
        send_command(bridge, RESUME, "resume %s", bridge->seat_token);
    else if (is_playing(bridge) && !now->is_seated)
        send_command(bridge, RESUME, "board %" PRId64, bridge->match.id);
    else if (is_playing(bridge))
        play_on(bridge);
    else if (!now->is_named)
        send_name(bridge);
    else if (now->challenger[0])
        decline_challenge(bridge);
    else
        find_next_game(bridge);
}

static void advance(void *context)
{
    struct bridge *bridge = context;
    const char *refusal = bot_player_refusal(bridge->player);
    if (bridge->is_leaving)
        return;
    if (refusal)
        leave(bridge, report_failure(refusal));
    else if (series_is_complete(bridge->series))
        leave(bridge, EXIT_SUCCESS);
    else if (link_is_open(bridge->link) && bridge->now.awaited == NOTHING &&
             !evtimer_pending(bridge->pause, NULL))
        send_next(bridge);
}

static void follow_match(struct bridge *bridge)
{
    const struct match *match = &bridge->match;
    bot_player_follow(bridge->player, match, bridge->you);
    /* Neither a stranger who walks off nor a friend who never comes back may keep the bot. */
    if (takes_all_comers(bridge) || match->adjourned)
        set_timer(bridge->patience,
                  match_is_over(match) ? OPPONENT_MS : match->policy->idle_claim_ms + RETRY_MS);
    else if (!bridge->is_counted)
        evtimer_del(bridge->patience);
    if (match_is_over(match) && !bridge->is_counted) {
        bridge->is_counted = true;
        series_add(bridge->series, match, bridge->you, bridge->started);
    }
}

static void take_match(struct bridge *bridge, const struct line *line)
{
    struct match match;
    enum seat you;
    if (!message_read_match(line, &match, &you, monotonic_ms())) {
        leave(bridge,
              report_failure("the server's game is of a kind that this version can't read"));
        return;
    }
    bool is_new = !bridge->has_match || match.id != bridge->match.id;
    if (you == SEAT_NONE && is_new)
        return;
    bridge->match = match;
    bridge->has_match = bridge->now.is_seated = true;
    bridge->now.is_seeking = false;
    if (is_new) {
        const char *token = line_field(line, "token");
        free(bridge->seat_token);
        bridge->seat_token = token ? xstrdup(token) : NULL;
        bridge->you = you;
        bridge->started = time(NULL);
        bridge->is_counted = false;
        series_announce(bridge->series, &match);
    }
    if (!match_is_over(&match))
        bridge->rematch_is_off = bridge->was_cut_off = false;
    follow_match(bridge);
}

static void take_event(struct bridge *bridge, const struct line *line)
{
    struct match_event event;
    enum message_reading reading = message_read_event(line, &bridge->match, &event);
    bool opponent_was_gone = bridge->match.gone[seat_other(bridge->you)];
    if (reading == MESSAGE_OTHER)
        return;
    if (reading == MESSAGE_MALFORMED || !match_apply(&bridge->match, &event, monotonic_ms())) {
        bridge->now.is_seated = false;
        return;
    }
    if (event.kind == EVENT_DECLINED && event.offer == OFFER_REMATCH)
        bridge->rematch_is_off = true;
    if (event.kind == EVENT_OVER && event.over.reason != REASON_LEFT && opponent_was_gone)
        bridge->was_cut_off = true;
    if (event.kind == EVENT_GONE && event.seat != bridge->you)
        note("%s has lost the connection", opponent_name(bridge));
    follow_match(bridge);
}

static void take_ok(struct bridge *bridge, enum command command, const struct line *line)
{
    struct connection_state *now = &bridge->now;
    now->has_view |= command == VIEW;
    now->is_signed_in |= command == AUTH;
    now->is_named |= command == NAME || line_field(line, "name");
    if (command == NAME && now->name_variant > 0)
        note("the name %s is taken, so a number is added to it", bridge->options->name);
    if (command == PLAY && !is_playing(bridge)) {
        now->is_seeking = true;
        note("waiting for an opponent");
    }
}

static bool is_error(const struct line *line, enum error_code code)
{
    return line->word_count > 0 && strcmp(line->words[0], error_name(code)) == 0;
}

static bool is_passing(const struct bridge *bridge, enum command command, const struct line *line)
{
    /* After an outage, the player of vs= may not be back yet. */
    bool awaits_friend = command == PLAY && bridge->has_match &&
                         (is_error(line, ERROR_BUSY) || is_error(line, ERROR_NOT_FOUND));
    return awaits_friend || is_error(line, ERROR_STORAGE) || is_error(line, ERROR_RATE);
}

static void take_game_error(struct bridge *bridge, const struct line *line)
{
    if (is_error(line, ERROR_FORBIDDEN) || is_error(line, ERROR_OCCUPIED) ||
        is_error(line, ERROR_OFF_BOARD))
        bot_player_forfeit(bridge->player, "made a move that the server refused");
    /* Otherwise an event crossed the command, and has come before this reply. */
    if (is_playing(bridge) && !is_error(line, ERROR_NOT_FOUND) && !is_error(line, ERROR_STALE))
        set_timer(bridge->pause, RETRY_MS);
}

static void take_error(struct bridge *bridge, enum command command, const struct line *line)
{
    if (is_passing(bridge, command, line)) {
        set_timer(bridge->pause, RETRY_MS);
    } else if (command == IN_GAME) {
        take_game_error(bridge, line);
    } else if (command == REMATCH) {
        bridge->rematch_is_off = !is_error(line, ERROR_STALE);
    } else if (command == NAME && is_error(line, ERROR_NAME_TAKEN) &&
               bridge->now.name_variant < MOST_NAME_VARIANTS) {
        bridge->now.name_variant++;
    } else if (command == RESUME && is_error(line, ERROR_NOT_FOUND)) {
        note("the server no longer has game %" PRId64 ", so it doesn't count", bridge->match.id);
        bridge->has_match = false;
        bot_player_follow(bridge->player, NULL, SEAT_NONE);
    } else if (command != NOTHING && command != DECLINE) {
        note("the server says: %s", line->text);
        if (is_error(line, ERROR_DENIED) && !bridge->options->account_token)
            note("'inarow bot --help' tells how a bot signs in");
        leave(bridge, EXIT_FAILURE);
    }
}

/* The bot plays on its own terms only, but doesn't leave a challenger waiting. */
static void take_challenge(struct bridge *bridge, const struct line *line)
{
    const char *name = line->word_count > 0 ? line->words[0] : "";
    bool is_wanted = strcasecmp(name, bridge->options->request.opponent) == 0;
    if (strcmp(line->verb, "challenge") == 0 && !is_wanted)
        snprintf(bridge->now.challenger, NAME_SIZE, "%s", name);
    else if (strcmp(line->verb, "cancelled") == 0 && is_wanted && bridge->now.is_seeking)
        end_for_want_of(bridge, name);
}

static void on_line(void *context, char *string)
{
    struct bridge *bridge = context;
    struct line line;
    if (bridge->is_leaving || !line_split_message(string, &line))
        return;
    enum command command = bridge->now.awaited;
    bool is_ok = strcmp(line.verb, "ok") == 0;
    if (is_ok || strcmp(line.verb, "err") == 0) {
        bridge->now.awaited = NOTHING;
        (is_ok ? take_ok : take_error)(bridge, command, &line);
    } else if (strcmp(line.verb, "start") == 0 || strcmp(line.verb, "state") == 0) {
        take_match(bridge, &line);
    } else if (strcmp(line.verb, "notice") == 0) {
        note("the server's operator says: %s", line.text);
    } else if (strcmp(line.verb, "challenge") == 0 || strcmp(line.verb, "cancelled") == 0) {
        take_challenge(bridge, &line);
    } else if (bridge->has_match) {
        take_event(bridge, &line);
    }
    advance(bridge);
}

static void on_stop_signal(evutil_socket_t number, short what, void *context)
{
    (void)number, (void)what;
    struct bridge *bridge = context;
    if (bridge->is_leaving)
        return;
    note("stopping%s",
         is_playing(bridge) ? "; the unfinished game is given up, and not counted" : "");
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

static void on_opened(void *context)
{
    struct bridge *bridge = context;
    catch_signals(bridge);
    if (bridge->is_down)
        note("connected again");
    bridge->is_down = false;
    advance(bridge);
}

static void on_lost(void *context, const struct link_loss *loss)
{
    struct bridge *bridge = context;
    bool gives_up = loss->is_final || (loss->down_ms > OUTAGE_MS && bridge->series->length > 0);
    if (bridge->is_leaving) {
        event_base_loopbreak(bridge->base);
    } else if (gives_up) {
        leave(bridge, report_failure(loss->why.text));
    } else if (!bridge->is_down) {
        note("%s; connecting again", loss->why.text);
        bridge->is_down = bridge->was_cut_off = bridge->rematch_is_off = true;
        bridge->now = (struct connection_state){0};
        evtimer_del(bridge->patience);
    }
}

static void on_pause_over(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    advance(context);
}

static void on_patience_over(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct bridge *bridge = context;
    if (bridge->is_leaving)
        event_base_loopbreak(bridge->base);
    else if (!is_playing(bridge) && !takes_all_comers(bridge))
        end_for_want_of(bridge, opponent_name(bridge));
    else if (!is_playing(bridge))
        bridge->rematch_is_off = true;
    else if (bridge->now.awaited == NOTHING && bridge->now.is_seated)
        send_command(bridge, IN_GAME, "claim");
    advance(bridge);
}

int bridge_run(struct event_base *base, const struct bridge_options *options,
               struct bot_engine *engine, struct series *series)
{
    static const struct link_handlers handlers = {
        .opened = on_opened, .line = on_line, .lost = on_lost};
    struct bridge bridge = {.base = base, .options = options, .series = series};
    bridge.player = bot_player_new(base, engine, options->settings, advance, &bridge);
    bridge.pause = must_have(evtimer_new(base, on_pause_over, &bridge));
    bridge.patience = must_have(evtimer_new(base, on_patience_over, &bridge));
    bridge.link = link_open(base, &options->target, LINK_LASTING, &handlers, &bridge);

    event_base_dispatch(base);

    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        if (bridge.signals[i])
            event_free(bridge.signals[i]);
    link_free(bridge.link);
    event_free(bridge.patience);
    event_free(bridge.pause);
    bot_player_free(bridge.player);
    free(bridge.seat_token);
    return bridge.status;
}
