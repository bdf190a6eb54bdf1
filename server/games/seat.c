#include "server/games/seat.h"

#include <inttypes.h>

#include "server/games/audience.h"
#include "server/games/watch.h"
#include "server/loop/log.h"

static void attach(struct player *player, struct table_seat *seat)
{
    DL_APPEND(seat->players, player);
    player->table = seat->table;
    player->seat = seat->index;
    player->rematch_fell_through = player->missed_events = player->missed_offers = false;
    table_seat_set_address(seat, player->client.address);
}

static void detach(struct player *player)
{
    DL_DELETE(player->table->seats[player->seat].players, player);
    table_wake(player->table);
    player->table = NULL;
}

/* The table stores the date when it next has nothing else to do. */
static void note_adjournment(struct table *table)
{
    if (table->match.adjourned == (table->info.adjourned_s != 0))
        return;
    table->info.adjourned_s = table->match.adjourned ? wall_seconds() : 0;
    log_info("game %" PRId64 " %s", table->match.id,
             table->match.adjourned ? "adjourned" : "resumed");
}

void seat_mark_gone(struct table_seat *seat, int64_t silent_ms)
{
    struct table *table = seat->table;
    audience_apply(table, &(struct match_event){.kind = EVENT_GONE,
                                                .seat = seat->index,
                                                .gone = {table->tables->grace_ms, silent_ms}});
    note_adjournment(table);
    /* An adjourned game may stand for a day, which is too long to keep a guest's name. */
    if (table->match.terms.fixture.tournament)
        return; /* which keeps it anyway */
    for (enum seat each = SEAT_FIRST; table->match.adjourned && each <= SEAT_SECOND; each++)
        if (!table_seat_account(&table->seats[each]))
            table_seat_set_user(&table->seats[each], NULL);
}

/* Leaving a finished game withdraws one's own offer of a rematch, and declines the other's. */
static void close_rematch(struct table *table, enum seat leaver)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->match.offers[seat] != OFFER_NONE)
            audience_apply(table, &(struct match_event){.kind = seat == leaver ? EVENT_WITHDRAWN
                                                                               : EVENT_DECLINED,
                                                        .seat = leaver,
                                                        .offer = table->match.offers[seat]});
    const struct player *opponent;
    DL_FOREACH (table->seats[seat_other(leaver)].players, opponent)
        client_hint(&opponent->client, "%s has left the table.", table->match.names[leaver]);
}

void seat_leave(struct player *player)
{
    struct table *table = player->table;
    if (!table)
        return;
    struct table_seat *seat = &table->seats[player->seat];
    detach(player);
    if (seat->players || table->tables->closing)
        return;
    if (match_is_over(&table->match))
        close_rematch(table, seat->index);
    else
        seat_mark_gone(seat, conn_silence_ms(player->client.conn));
    audience_notify(table);
}

/* Whether the opponent of the game in hand is also the opponent at that seat's table. */
static bool keeps_opponent(const struct player *player, const struct table_seat *seat)
{
    const struct player *opponent = player->table->seats[seat_other(player->seat)].players;
    return opponent && opponent->client.user == seat->table->seats[seat_other(seat->index)].user;
}

void seat_take_new(struct player *player, struct table_seat *seat)
{
    /* When both move on together, neither is told that the other has left, or declined. */
    if (player->table && keeps_opponent(player, seat)) {
        for (enum seat each = SEAT_FIRST; each <= SEAT_SECOND; each++)
            match_apply(&player->table->match,
                        &(struct match_event){.kind = EVENT_WITHDRAWN, .seat = each}, now_ms());
        detach(player);
    }
    seat_leave(player);
    attach(player, seat);
}

void seat_return(struct player *player, struct table_seat *seat)
{
    struct table *table = seat->table;
    watch_remove(player, table);
    if (player->table == table && player->seat == seat->index)
        detach(player);
    seat_leave(player);
    if (table->match.gone[seat->index]) {
        struct match_event back =
            match_return_event(&table->match, seat->index, table->tables->grace_ms, now_ms());
        audience_apply(table, &back);
        note_adjournment(table);
    }
    if (table->state == TABLE_RUNNING)
        table_seat_set_user(seat, player->client.user);
    attach(player, seat);
    audience_send_state(player, &table->match, seat->index);
    audience_prompt_player(player, seat);
    table_wake(table);
}
