#include "server/play/seat.h"

#include <inttypes.h>

#include "server/loop/log.h"
#include "server/net/conn.h"
#include "server/play/audience.h"

static void vacate(struct player *player)
{
    struct table *table = player->table;
    if (!table)
        return;
    table->players[player->seat] = NULL;
    player->table = NULL;
    table_wake(table);
}

/* The day that an adjourned game has left goes on counting across restarts. */
static void note_adjournment(struct table *table)
{
    if (table->match.adjourned == (table->booking.adjourned_s != 0))
        return;
    table->booking.adjourned_s = table->match.adjourned ? wall_seconds() : 0;
    table->needs_anchor = true;
    log_info("game %" PRId64 " %s", table->match.id,
             table->match.adjourned ? "adjourned" : "resumed");
}

void seat_mark_gone(struct table *table, enum seat seat, int64_t silent_ms)
{
    table_apply(table, &(struct match_event){.kind = EVENT_GONE,
                                             .seat = seat,
                                             .gone = {table->hall->settings.grace_ms, silent_ms}});
    note_adjournment(table);
    if (table->match.adjourned) {
        identity_release(table->hall, &table->kept_names[SEAT_FIRST]);
        identity_release(table->hall, &table->kept_names[SEAT_SECOND]);
    }
}

static void close_rematch(struct table *table, enum seat leaver)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->match.offers[seat] != OFFER_NONE)
            table_apply(table, &(struct match_event){.kind = seat == leaver ? EVENT_WITHDRAWN
                                                                            : EVENT_DECLINED,
                                                     .seat = leaver,
                                                     .offer = table->match.offers[seat]});
    if (table->players[seat_other(leaver)])
        player_hint(table->players[seat_other(leaver)], "%s has left the table.",
                    table->match.names[leaver]);
}

void seat_leave(struct player *player)
{
    struct table *table = player->table;
    vacate(player);
    if (!table || player->hall->closing)
        return;
    if (match_is_over(&table->match)) {
        close_rematch(table, player->seat);
    } else {
        table->kept_names[player->seat] = identity_hold(player->identity);
        seat_mark_gone(table, player->seat, conn_silence_ms(player->conn));
    }
    table_notify(table);
}

static void sit(struct player *player, struct table *table, enum seat seat)
{
    table->players[seat] = player;
    player->table = table;
    player->seat = seat;
    player->rematch_fell_through = false;
}

void seat_take_new(struct player *player, struct table *table, enum seat seat)
{
    struct table *last = player->table;
    if (last && last->players[seat_other(player->seat)] == table->players[seat_other(seat)]) {
        last->match.offers[SEAT_FIRST] = last->match.offers[SEAT_SECOND] = OFFER_NONE;
        vacate(player);
    }
    seat_leave(player);
    sit(player, table, seat);
}

void seat_return(struct player *player, struct table *table, enum seat seat)
{
    struct player *old = table->players[seat];
    audience_unwatch(player, table);
    if (player->table != table || player->seat != seat)
        seat_leave(player);
    if (old && old != player) {
        vacate(old);
        old->handler->dismiss(old, "replaced", "Another connection has taken your seat.");
    }
    if (table->match.gone[seat]) {
        table_apply(table, &(struct match_event){.kind = EVENT_BACK, .seat = seat});
        note_adjournment(table);
    }
    identity_release(table->hall, &table->kept_names[seat]);
    sit(player, table, seat);

    audience_send_state(player, &table->match, seat);
    if (match_turn(&table->match).seat == seat)
        audience_prompt(table);
    table_wake(table);
}

struct table *seat_find(const struct hall *hall, int64_t account, enum seat *seat)
{
    for (struct table *table = hall->tables; table; table = table->hh.next)
        for (*seat = SEAT_FIRST; *seat <= SEAT_SECOND; ++*seat)
            if (player_key_account(table->booking.players[*seat]) == account)
                return table;
    return NULL;
}
