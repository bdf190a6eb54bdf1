#include "server/games/audience.h"

#include <assert.h>
#include <inttypes.h>

#include "common/wire/message.h"
#include "common/wire/picture.h"
#include "server/games/hints.h"
#include "server/games/watch.h"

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
    if (event->kind == EVENT_MOVED || event->kind == EVENT_UNDONE)
        write_view(out, match, view);
    else if (view == VIEW_PICTURE)
        hint_event(out, match, event, you);
}

static void tell_players(const struct table *table, const struct match_event *event)
{
    struct text *lines = NULL;
    enum view written_for = VIEW_NONE;
    /* The opponent first: it is they who are waiting. */
    enum seat first = event->seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
    const enum seat seats[] = {first, seat_other(first)};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        const struct player *player;
        DL_FOREACH (table->seats[seats[i]].players, player) {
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

static void tell_watchers(const struct table *table, const struct match_event *event)
{
    struct text by_view[VIEW_NONE + 1] = {0};
    const struct watch *watch;
    DL_FOREACH (table->watchers, watch) {
        const struct client *client = &watch->player->client;
        struct text *lines = &by_view[client->view];
        if (lines->length == 0)
            write_event(lines, &table->match, event, SEAT_NONE, client->view);
        client_send(client, lines, SEND_UNHURRIED);
    }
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

void audience_prompt_player(const struct player *player)
{
    const struct table *table = player->table;
    if (match_turn(&table->match).seat != player->seat)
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
    const struct player *player;
    if (seat != SEAT_NONE)
        DL_FOREACH (table->seats[seat].players, player)
            audience_prompt_player(player);
}

void audience_notify(const struct table *table)
{
    struct player *player;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        DL_FOREACH (table->seats[seat].players, player)
            player->changed(player);
}

void audience_send_start(const struct player *player, const char *token)
{
    const struct match *match = &player->table->match;
    struct text *lines = scratch_of(player->table);
    message_write_start(lines, match, player->seat);
    text_addf(lines, " token=%s\n", token);
    if (player->client.view == VIEW_PICTURE)
        hint_introduction(lines, match, player->seat);
    write_view(lines, match, player->client.view);
    client_send(&player->client, lines, SEND_NOW);
}

static struct text state_line(const struct match *match, enum seat you)
{
    struct text line = {0};
    message_write_state(&line, match, you, now_ms());
    text_add_char(&line, '\n');
    return line;
}

void audience_send_state(const struct player *player, const struct match *match, enum seat you)
{
    enum view view = player->client.view;
    struct text lines = state_line(match, you);
    if (view == VIEW_PICTURE)
        hint_introduction(&lines, match, you);
    write_view(&lines, match, view);
    if (match_is_over(match))
        write_event(&lines, match, &(struct match_event){.kind = EVENT_OVER}, SEAT_NONE, view);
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

void audience_say(const struct table *table, const struct player *speaker, const char *text)
{
    struct text *line = scratch_of(table);
    text_addf(line, "said %" PRId64 " %s %s\n", table->match.id, speaker->client.user->name, text);
    for (enum seat seat = SEAT_FIRST; speaker->table == table && seat <= SEAT_SECOND; seat++) {
        const struct player *player;
        DL_FOREACH (table->seats[seat].players, player)
            if (player == speaker || (!player->client.is_muted && client_keeps_up(&player->client)))
                client_send(&player->client, line, SEND_NOW);
    }
    const struct watch *watch;
    DL_FOREACH (table->watchers, watch)
        if (watch->player == speaker || client_keeps_up(&watch->player->client))
            client_send(&watch->player->client, line, SEND_UNHURRIED);
}
