#include "server/play/audience.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/message.h"
#include "common/wire/picture.h"
#include "server/net/conn.h"
#include "server/play/hints.h"

bool audience_is_watching(const struct player *player, const struct table *table)
{
    const struct watch *watch = player->watches;
    while (watch && watch->table != table)
        watch = watch->next_of_player;
    return watch != NULL;
}

bool audience_watch(struct player *player, struct table *table)
{
    if (audience_is_watching(player, table))
        return true;
    struct watch *watch;
    int count;
    LL_COUNT2(player->watches, watch, count, next_of_player);
    if (count == WATCHES_MAX)
        return false;
    watch = xcalloc(1, sizeof *watch);
    *watch = (struct watch){.table = table, .player = player};
    DL_APPEND(table->watchers, watch);
    LL_PREPEND2(player->watches, watch, next_of_player);
    table->watcher_count++;
    return true;
}

void audience_unwatch(struct player *player, const struct table *table)
{
    for (struct watch **link = &player->watches; *link;) {
        struct watch *watch = *link;
        if (table && watch->table != table) {
            link = &watch->next_of_player;
            continue;
        }
        *link = watch->next_of_player;
        DL_DELETE(watch->table->watchers, watch);
        watch->table->watcher_count--;
        table_wake(watch->table);
        free(watch);
    }
}

void audience_disperse(struct table *table)
{
    while (table->watchers)
        audience_unwatch(table->watchers->player, table);
}

static struct text *blank(struct hall *hall)
{
    text_clear(&hall->scratch);
    return &hall->scratch;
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

static void tell_watchers(const struct table *table, const struct match_event *event)
{
    struct text by_view[VIEW_NONE + 1] = {0};
    const struct watch *watch;
    DL_FOREACH (table->watchers, watch) {
        struct text *lines = &by_view[watch->player->view];
        if (lines->length == 0)
            write_event(lines, &table->match, event, SEAT_NONE, watch->player->view);
        conn_send(watch->player->conn, lines->bytes, lines->length, SEND_UNHURRIED);
    }
    for (size_t i = 0; i < COUNT_OF(by_view); i++)
        text_free(&by_view[i]);
}

void audience_announce(const struct table *table, const struct match_event *event)
{
    struct text *lines = &table->hall->scratch;
    const struct player *written_for = NULL;
    /* The opponent first: it is they who are waiting. */
    enum seat first = event->seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
    const enum seat seats[] = {first, seat_other(first)};
    for (size_t i = 0; i < COUNT_OF(seats); i++) {
        const struct player *player = table->players[seats[i]];
        if (!player)
            continue;
        if (!written_for || written_for->view != player->view || event->kind != EVENT_MOVED)
            write_event(blank(table->hall), &table->match, event, seats[i], player->view);
        written_for = player;
        bool is_echo = event->kind == EVENT_MOVED && event->seat == seats[i];
        conn_send(player->conn, lines->bytes, lines->length, is_echo ? SEND_ECHO : SEND_NOW);
    }
    if (table->watchers)
        tell_watchers(table, event);
}

void audience_prompt(const struct table *table)
{
    enum seat seat = match_turn(&table->match).seat;
    const struct player *player = seat == SEAT_NONE ? NULL : table->players[seat];
    if (!player)
        return;
    struct text *lines = blank(table->hall);
    message_write_turn(lines, &table->match);
    text_add_char(lines, '\n');
    if (player->view == VIEW_PICTURE)
        hint_turn(lines, &table->match);
    player_send(player, lines);
}

void audience_send_start(const struct table *table, enum seat seat, const char *token)
{
    const struct player *player = table->players[seat];
    struct text *lines = blank(table->hall);
    message_write_start(lines, &table->match, seat);
    text_addf(lines, " token=%s\n", token);
    if (player->view == VIEW_PICTURE)
        hint_introduction(lines, &table->match, seat);
    write_view(lines, &table->match, player->view);
    player_send(player, lines);
}

static struct text *write_state(struct hall *hall, const struct match *match, enum seat you)
{
    struct text *lines = blank(hall);
    message_write_state(lines, match, you, now_ms());
    text_add_char(lines, '\n');
    return lines;
}

void audience_send_state(const struct player *player, const struct match *match, enum seat you)
{
    struct text *lines = write_state(player->hall, match, you);
    if (player->view == VIEW_PICTURE)
        hint_introduction(lines, match, you);
    write_view(lines, match, player->view);
    if (match_is_over(match))
        write_event(lines, match, &(struct match_event){.kind = EVENT_OVER}, SEAT_NONE,
                    player->view);
    player_send(player, lines);
}

void audience_send_board(const struct player *player, const struct match *match, enum seat you)
{
    struct text *lines = write_state(player->hall, match, you);
    write_view(lines, match, VIEW_LINE);
    if (player->view == VIEW_PICTURE)
        write_view(lines, match, VIEW_PICTURE);
    player_send(player, lines);
}

void audience_say(const struct table *table, const struct player *speaker, const char *text)
{
    struct text *line = blank(table->hall);
    text_addf(line, "said %" PRId64 " %s %s\n", table->match.id, speaker->identity->name, text);
    for (enum seat seat = SEAT_FIRST; speaker->table == table && seat <= SEAT_SECOND; seat++) {
        const struct player *player = table->players[seat];
        if (player == speaker || (player && !player->mutes_opponents && player_has_room(player)))
            player_send(player, line);
    }
    const struct watch *watch;
    DL_FOREACH (table->watchers, watch)
        if (watch->player == speaker || player_has_room(watch->player))
            conn_send(watch->player->conn, line->bytes, line->length, SEND_UNHURRIED);
}
