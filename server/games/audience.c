#include "server/games/audience.h"

#include <assert.h>
#include <inttypes.h>

#include "common/base/number.h"
#include "common/wire/message.h"
#include "common/wire/picture.h"
#include "server/games/hints.h"
#include "server/games/listeners.h"
#include "server/games/watch.h"
#include "server/loop/stopwatch.h"
#include "server/users/allowance.h"

/* A watcher whose address has used its allowance is brought up to date no more often than this. */
enum { CATCH_UP_MS = 1000 };

/* Saves an allocation for each line of each move. */
static struct text *scratch_of(const struct table *table)
{
    text_clear(&table->tables->scratch);
    return &table->tables->scratch;
}

static void write_view(struct text *out, const struct match *match, enum view view)
{
    if (view == VIEW_PICTURE) {
        picture_write(out, &match->game, "# ");
    } else if (view == VIEW_LINE) {
        message_write_board(out, match);
        text_add_char(out, '\n');
    }
}

static void write_event(struct text *out, const struct match *match,
                        const struct match_event *event, enum seat you, enum view view)
{
    message_write_event(out, match, event, you);
    text_add_char(out, '\n');
    if (event->kind == EVENT_MOVED || event->kind == EVENT_UNDONE ||
        (event->kind == EVENT_PROPOSED && view == VIEW_PICTURE))
        write_view(out, match, view);
    else if (view == VIEW_PICTURE)
        hint_event(out, match, event, you);
}

static bool is_about_offer(const struct match_event *event)
{
    return event->kind == EVENT_OFFER || event->kind == EVENT_WITHDRAWN ||
           event->kind == EVENT_DECLINED;
}

/* Whether the player is spared this event, which is one that the opponent could repeat at will. */
static bool skip_for(struct player *player, enum seat seat, const struct match_event *event)
{
    /* A `declined` belongs with the offer that it answers. */
    bool is_their_offer =
        is_about_offer(event) && (event->seat == seat) == (event->kind == EVENT_DECLINED);
    if (is_their_offer && player->client.is_muted) {
        player->missed_offers = true;
        return true;
    }
    bool skips = (is_their_offer || event->kind == EVENT_GONE || event->kind == EVENT_BACK) &&
                 !client_keeps_up(&player->client);
    player->missed_events |= skips;
    return skips;
}

static void tell_players(const struct table *table, const struct match_event *event)
{
    struct text *lines = NULL;
    enum view written_for = VIEW_NONE;
    /* The opponent first: it is they who are waiting. */
    enum seat first = event->seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
    const enum seat seats[] = {first, seat_other(first)};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        FOR_EACH_LISTENER (&table->seats[seats[i]], player) {
            if (skip_for(player, seats[i], event))
                continue;
            /* A move reads the same from both seats; other events have hints that say "you". */
            if (!lines || written_for != player->client.view || event->kind != EVENT_MOVED) {
                lines = scratch_of(table);
                written_for = player->client.view;
                write_event(lines, &table->match, event, seats[i], written_for);
            }
            bool is_echo = event->kind == EVENT_MOVED && event->seat == seats[i];
            client_send(&player->client, lines, is_echo ? SEND_ECHO : SEND_NOW);
        }
    }
}

static struct text state_line(const struct match *match, enum seat you)
{
    struct text line = {0};
    message_write_state(&line, match, you, now_ms());
    text_add_char(&line, '\n');
    return line;
}

static void send_state_line(const struct client *client, const struct match *match, enum seat you)
{
    struct text line = state_line(match, you);
    client_send(client, &line, SEND_NOW);
    text_free(&line);
}

static void send_to_watcher(const struct client *client, const struct text *lines)
{
    allowance_charge_watching(client, lines->length);
    client_send(client, lines, SEND_UNHURRIED);
}

static void on_catch_up(struct timer *timer)
{
    struct player *player = CONTAINER_OF(timer, struct player, catch_up);
    player->changed(player);
}

/* If not, the player is woken when it is worth asking again. */
static bool can_afford(struct player *player, enum news news)
{
    int64_t ready_ms = allowance_watching_ready_ms(&player->client, news);
    if (ready_ms && !player->catch_up.handle) {
        player->catch_up.fire = on_catch_up;
        timer_set(&player->catch_up, max64(ready_ms, now_ms() + CATCH_UP_MS));
    }
    return !ready_ms;
}

/* One who only watches may use all of their buffer, as their commands are in no hurry. */
static bool has_room_to_watch(const struct player *player)
{
    return player_is_playing(player) ? client_keeps_up(&player->client)
                                     : !conn_is_nearly_full(player->client.conn);
}

/* A watch ends with the result, unless it would be the first word of one game too many. */
static bool hears_event(struct watch *watch, const struct match_event *event)
{
    struct player *player = watch->player;
    if (!watch->missed_events)
        watch->missed_events = !has_room_to_watch(player) || !can_afford(player, NEWS_EVENT);
    if (!watch->missed_events || event->kind != EVENT_OVER)
        return !watch->missed_events;
    return !watch->is_unannounced || (has_room_to_watch(player) && can_afford(player, NEWS_STATE));
}

static void tell_watchers(const struct table *table, const struct match_event *event)
{
    struct text by_view[VIEW_NONE + 1] = {0};
    struct text state = {0};
    struct watch *watch;
    DL_FOREACH (table->watchers, watch) {
        const struct client *client = &watch->player->client;
        if (!hears_event(watch, event))
            continue;
        if (watch->missed_events && state.length == 0)
            state = state_line(&table->match, SEAT_NONE);
        if (watch->missed_events)
            send_to_watcher(client, &state);
        if (client->is_muted && is_about_offer(event)) {
            watch->missed_offers = true;
            continue;
        }
        struct text *lines = &by_view[client->view];
        if (lines->length == 0)
            write_event(lines, &table->match, event, SEAT_NONE, client->view);
        send_to_watcher(client, lines);
    }
    text_free(&state);
    for (size_t i = 0; i < COUNT_OF(by_view); i++)
        text_free(&by_view[i]);
}

/* A script that waits for the rematch must not take the old game's result for the answer. */
static void note_failed_rematch(const struct table *table, const struct match_event *event)
{
    bool declined = event->kind == EVENT_DECLINED;
    if ((!declined && event->kind != EVENT_WITHDRAWN) || event->offer != OFFER_REMATCH)
        return;
    struct player *asker;
    DL_FOREACH (table->seats[declined ? seat_other(event->seat) : event->seat].players, asker)
        asker->rematch_fell_through = true;
}

void audience_apply(struct table *table, const struct match_event *event)
{
    bool applied = match_apply(&table->match, event, now_ms());
    assert(applied);
    (void)applied;
    tell_players(table, event);
    if (table->watchers)
        tell_watchers(table, event);
    note_failed_rematch(table, event);
}

void audience_prompt_player(const struct player *player, const struct table_seat *seat)
{
    const struct table *table = seat->table;
    if (match_turn(&table->match).seat != seat->index)
        return;
    struct text *lines = scratch_of(table);
    message_write_turn(lines, &table->match);
    text_add_char(lines, '\n');
    if (player->client.view == VIEW_PICTURE)
        hint_turn(lines, &table->match);
    client_send(&player->client, lines, SEND_NOW);
}

void audience_prompt(const struct table *table)
{
    enum seat seat = match_turn(&table->match).seat;
    if (seat != SEAT_NONE)
        FOR_EACH_LISTENER (&table->seats[seat], player)
            audience_prompt_player(player, &table->seats[seat]);
}

void audience_notify(const struct table *table)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        FOR_EACH_LISTENER (&table->seats[seat], player)
            player->changed(player);
}

/* `token` may be NULL. */
static void send_start(const struct client *client, const struct table *table, enum seat you,
                       const char *token)
{
    struct text *lines = scratch_of(table);
    message_write_start(lines, &table->match, you);
    text_addf(lines, "%s%s\n", token ? " token=" : "", token ? token : "");
    if (client->view == VIEW_PICTURE)
        hint_introduction(lines, &table->match, you);
    write_view(lines, &table->match, client->view);
    client_send(client, lines, SEND_NOW);
}

void audience_send_start(const struct player *player, const char *token)
{
    send_start(&player->client, player->table, player->seat, token);
}

void audience_send_slow_start(const struct table *table)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        FOR_EACH_LISTENER (&table->seats[seat], player)
            send_start(&player->client, table, seat, NULL);
    audience_prompt(table);
}

void audience_send_state_to_all(const struct table *table)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        FOR_EACH_LISTENER (&table->seats[seat], player)
            send_state_line(&player->client, &table->match, seat);
    struct watch *watch;
    DL_FOREACH (table->watchers, watch) {
        watch->missed_events = true;
        watch->player->changed(watch->player);
    }
}

static struct text state_in_view(const struct match *match, enum seat you, enum view view)
{
    struct text lines = state_line(match, you);
    if (view == VIEW_PICTURE)
        hint_introduction(&lines, match, you);
    write_view(&lines, match, view);
    if (match_is_over(match))
        write_event(&lines, match, &(struct match_event){.kind = EVENT_OVER}, SEAT_NONE, view);
    return lines;
}

void audience_send_state(const struct player *player, const struct match *match, enum seat you)
{
    struct text lines = state_in_view(match, you, player->client.view);
    client_send(&player->client, &lines, SEND_NOW);
    text_free(&lines);
}

void audience_send_board(const struct player *player, const struct match *match, enum seat you)
{
    struct text lines = state_line(match, you);
    write_view(&lines, match, VIEW_LINE);
    if (player->client.view == VIEW_PICTURE)
        write_view(&lines, match, VIEW_PICTURE);
    client_send(&player->client, &lines, SEND_NOW);
    text_free(&lines);
}

void audience_send_offer(const struct player *player, const struct table_seat *seat)
{
    const struct match *match = &seat->table->match;
    enum seat other = seat_other(seat->index);
    if (match->offers[other] == OFFER_NONE || player->client.is_muted)
        return;
    struct text *lines = scratch_of(seat->table);
    write_event(
        lines, match,
        &(struct match_event){.kind = EVENT_OFFER, .seat = other, .offer = match->offers[other]},
        seat->index, player->client.view);
    client_send(&player->client, lines, SEND_NOW);
}

/* A script may know `offer` and not `state`, so an offer that stands is repeated. */
static void send_missed(const struct player *player)
{
    send_state_line(&player->client, &player->table->match, player->seat);
    audience_send_offer(player, &player->table->seats[player->seat]);
}

static void catch_up_watch(struct watch *watch)
{
    struct player *player = watch->player;
    if (!client_keeps_up(&player->client) || player->catch_up.handle ||
        !can_afford(player, NEWS_STATE))
        return;
    watch->missed_events = watch->is_unannounced = false;
    struct stopwatch stopwatch = stopwatch_start(); /* a state may list fouls */
    struct text lines = state_in_view(&watch->table->match, SEAT_NONE, player->client.view);
    allowance_charge_watching_work(&player->client, stopwatch_slow_us(stopwatch));
    send_to_watcher(&player->client, &lines);
    text_free(&lines);
}

void audience_announce(struct watch *watch)
{
    watch->missed_events = watch->is_unannounced = true;
    catch_up_watch(watch);
}

void audience_catch_up(struct player *player)
{
    const struct client *client = &player->client;
    if (player->missed_events && client_keeps_up(client)) {
        player->missed_events = false;
        if (player->table)
            send_missed(player);
    }
    for (struct watch *watch = player->watches; watch; watch = watch->next_of_player)
        if (watch->missed_events)
            catch_up_watch(watch);
}

void audience_unmute(struct player *player)
{
    player->client.is_muted = false;
    player->missed_events |= player->missed_offers;
    player->missed_offers = false;
    for (struct watch *watch = player->watches; watch; watch = watch->next_of_player) {
        watch->missed_events |= watch->missed_offers;
        watch->missed_offers = false;
    }
    audience_catch_up(player);
}

static bool hears_chat(const struct player *player, const struct player *speaker)
{
    return player == speaker || (!player->client.is_muted && client_keeps_up(&player->client));
}

void audience_say(const struct table *table, const struct player *speaker, const char *text)
{
    struct text *line = scratch_of(table);
    text_addf(line, "said %" PRId64 " %s %s\n", table->match.id, speaker->client.user->name, text);
    for (enum seat seat = SEAT_FIRST; player_listens_at(speaker, table) && seat <= SEAT_SECOND;
         seat++) {
        FOR_EACH_LISTENER (&table->seats[seat], player)
            if (hears_chat(player, speaker))
                client_send(&player->client, line, SEND_NOW);
    }
    const struct watch *watch;
    DL_FOREACH (table->watchers, watch) {
        const struct client *client = &watch->player->client;
        if (!hears_chat(watch->player, speaker))
            continue;
        if (speaker->table != table) /* a watcher pays for its own chat */
            client_send(client, line, SEND_UNHURRIED);
        else if (!allowance_watching_ready_ms(client, NEWS_EVENT))
            send_to_watcher(client, line);
    }
}

bool audience_hears_chat(const struct table_seat *seat)
{
    FOR_EACH_LISTENER (seat, player)
        if (hears_chat(player, NULL) && player_has_picked(player, seat->table->match.id))
            return true;
    return false;
}
