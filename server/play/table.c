#include "server/play/table.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/net/conn.h"
#include "server/play/audience.h"
#include "server/play/change.h"
#include "server/play/computer.h"
#include "server/play/logbook.h"
#include "server/play/parking.h"
#include "server/play/start.h"

static void set_timer(struct table *table)
{
    int64_t due_ms = table->retry_ms > now_ms() ? table->retry_ms : match_deadline(&table->match);
    if (due_ms == NEVER)
        timer_stop(&table->timer);
    else
        timer_set(&table->timer, due_ms);
}

/* The refund for the player who must act goes by the latest round trip. */
static void measure_lag(struct table *table)
{
    enum seat seat = match_turn(&table->match).seat;
    if (seat != SEAT_NONE && table->players[seat])
        table->match.clock.lag_ms[seat] = conn_round_trip_ms(table->players[seat]->conn);
}

/* Works out on a copy what the request would do, and sets about committing it. */
static bool attempt(struct table *table, struct request *request, struct refusal *refusal)
{
    const struct action *action = &request->action;
    bool is_over = match_is_over(&table->match);
    if (is_over && request->player && request->player != table->players[action->seat])
        return refuse(refusal, ERROR_STALE, "That game is over, and another has begun.");

    struct match after = table->match;
    struct step step;
    if (!match_step(&after, action, request->arrived_ms, &step, refusal))
        return false;
    bool wants_sequel =
        step.next_game != NEXT_GAME_NONE || (is_over && action->kind == ACTION_OFFER);
    if (wants_sequel && !start_check_sequel(table, refusal))
        return false;

    /* A restart's two halves reach the store in one turn, and so share their fate. */
    change_commit(table, &after, &step, step.next_game == NEXT_GAME_NONE ? request : NULL);
    if (step.next_game != NEXT_GAME_NONE)
        start_sequel(table, step.next_game, request);
    return true;
}

static void attempt_tick(struct table *table, int64_t at_ms)
{
    struct match after = table->match;
    struct step step;
    struct refusal unused;
    match_step(&after, &(struct action){.kind = ACTION_TICK}, at_ms, &step, &unused);
    change_commit(table, &after, &step, NULL);
}

static void serve_request(struct table *table)
{
    struct request *request = table->requests;
    bool too_late = request->arrived_ms >= match_deadline(&table->match);
    if (too_late && now_ms() >= table->retry_ms) {
        attempt_tick(table, request->arrived_ms);
        return;
    }

    DL_DELETE(table->requests, request);
    struct refusal refusal;
    if (!(too_late ? refuse_storage(&refusal) : attempt(table, request, &refusal)))
        request->done(request, &refusal);
}

/* What a table does unasked. */
static void act_alone(struct table *table)
{
    int64_t now = now_ms();
    if (now >= table->retry_ms) {
        if (now >= match_deadline(&table->match))
            attempt_tick(table, now);
        else if (parking_consider(table))
            return;
        else if (table->is_listed && (table->needs_anchor || table->match.stalled))
            change_commit_anchor(table);
        else if (table->bot)
            computer_consider(table);
    }
    if (table->commits_in_flight == 0)
        set_timer(table);
}

static void work(struct later *later)
{
    struct table *table = CONTAINER_OF(later, struct table, work);
    if (time_is_limited(table->match.terms.time))
        measure_lag(table);
    while (table->commits_in_flight == 0 && table->requests)
        serve_request(table);
    if (table->commits_in_flight > 0)
        return;

    if (!table->is_listed && !table->players[SEAT_FIRST] && !table->players[SEAT_SECOND])
        table_destroy(table);
    else if (!table->hall->closing)
        act_alone(table);
}

static void on_timer(struct timer *timer)
{
    table_wake(CONTAINER_OF(timer, struct table, timer));
}

struct table *table_new(struct hall *hall)
{
    struct table *table = xcalloc(1, sizeof *table);
    table->hall = hall;
    table->work.run = work;
    table->timer.fire = on_timer;
    return table;
}

void table_destroy(struct table *table)
{
    table_unlist(table);
    computer_leave(table);
    later_cancel(&table->work);
    timer_stop(&table->timer);
    booking_free(&table->booking);
    free(table);
}

void table_list(struct table *table)
{
    table->is_listed = true;
    HASH_ADD(hh, table->hall->tables, match.id, sizeof table->match.id, table);
    logbook_add(table);
}

void table_unlist(struct table *table)
{
    if (!table->is_listed)
        return;
    table->is_listed = false;
    HASH_DEL(table->hall->tables, table);
    logbook_remove(table);
    parking_forget(table);
    audience_disperse(table);
    identity_release(table->hall, &table->kept_names[SEAT_FIRST]);
    identity_release(table->hall, &table->kept_names[SEAT_SECOND]);
}

static void adjourn(struct table *table)
{
    struct match *match = &table->match;
    if (!table->booking.adjourned_s)
        table->booking.adjourned_s = wall_seconds();
    match->adjourned = match->clock.stopped = true;
    match->adjourned_ms = now_ms() - 1000 * max64(0, wall_seconds() - table->booking.adjourned_s);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        match->gone[seat] = !table->booking.bot_levels[seat];
}

struct table *table_recover(struct hall *hall, struct stored_game *game)
{
    struct table *table = table_new(hall);
    table->match = game->match;
    table->booking = game->booking;
    game->booking = (struct booking){0};
    if (!match_is_over(&table->match)) {
        adjourn(table);
        table_list(table);
        table->needs_anchor = true;
    }
    computer_sit(table);
    table_wake(table);
    return table;
}

struct table *table_by_number(const struct hall *hall, int64_t id)
{
    struct table *table;
    HASH_FIND(hh, hall->tables, &id, sizeof id, table);
    return table;
}

void table_submit(struct table *table, struct request *request)
{
    request->arrived_ms = now_ms();
    DL_APPEND(table->requests, request);
    table_wake(table);
}

void table_wake(struct table *table)
{
    later_schedule(&table->work, PHASE_COMMANDS);
}

void table_apply(struct table *table, const struct match_event *event)
{
    bool applied = match_apply(&table->match, event, now_ms());
    assert(applied);
    (void)applied;
    audience_announce(table, event);

    bool declined = event->kind == EVENT_DECLINED;
    if ((declined || event->kind == EVENT_WITHDRAWN) && event->offer == OFFER_REMATCH) {
        struct player *asker = table->players[declined ? seat_other(event->seat) : event->seat];
        if (asker)
            asker->rematch_fell_through = true;
    }
}

void table_notify(struct table *table)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->players[seat])
            table->players[seat]->handler->changed(table->players[seat]);
}

bool booking_is_visible(const struct booking *booking, const struct player *player,
                        const char *room)
{
    if (!booking->room[0] || strcmp(booking->room, room) == 0)
        return true;
    char *key = player_key_new(player->identity->account, player->identity->name);
    bool plays = strcmp(key, booking->players[SEAT_FIRST]) == 0 ||
                 strcmp(key, booking->players[SEAT_SECOND]) == 0;
    free(key);
    return plays;
}
