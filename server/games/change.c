#include "server/games/change.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/words.h"
#include "server/games/audience.h"
#include "server/games/lifecycle.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/loop/stopwatch.h"
#include "server/users/allowance.h"

/* A stalled clock runs again once storage has worked for a while; the table tests by writing. */
enum { RETRY_MS = 1000, STALL_CHECK_MS = 5000, STALL_ENDS_AFTER_MS = 60000 };

/* A step that is being committed. Until that is done, the table's match is as it was before it. */
struct change {
    struct commit commit;
    struct table *table;
    const struct observer *observers; /* for the store's thread, which mustn't touch the table */
    struct request *request;
    int64_t arrived_ms; /* of the request */
    int event_count;
    struct match_event events[];
};

/*
 * Listing renju's fouls on a huge, contrived board takes milliseconds. They are those of the player
 * who is to move, whose stones made them, and so that is who pays.
 */
static void charge_for_position(const struct table *table, int64_t cpu_us)
{
    enum seat seat = match_turn(&table->match).seat;
    if (seat == SEAT_NONE)
        return;
    const struct player *payer = table->seats[seat].players;
    if (!payer)
        payer = table->seats[seat_other(seat)].players;
    if (payer)
        allowance_charge_work(&payer->client, cpu_us);
}

static void announce(struct table *table, const struct match_event *events, int count)
{
    bool may_be_slow = rule_has_fouls(table->match.terms.variant.rule);
    struct stopwatch stopwatch = may_be_slow ? stopwatch_start() : (struct stopwatch){0};
    bool turn_passed = false;
    for (const struct match_event *event = events; event < events + count; event++) {
        audience_apply(table, event);
        stats.moves += event->kind == EVENT_MOVED;
        turn_passed |= event_is_act(event) || event->kind == EVENT_UNDONE;
    }
    if (!turn_passed)
        return;
    audience_prompt(table);
    if (may_be_slow)
        charge_for_position(table, stopwatch_slow_us(stopwatch));
}

static void let_observers_store(const struct commit *commit, struct db *db,
                                const struct stored_game *game)
{
    const struct observer *observer;
    LL_FOREACH (CONTAINER_OF(commit, struct change, commit)->observers, observer)
        if (observer->store_end)
            observer->store_end(observer, db, game);
}

static void end_game(struct table *table)
{
    const struct match *match = &table->match;
    log_info("game %" PRId64 " over: %s %s, after %d moves", match->id, result_name(match->result),
             reason_name(match->reason), match->game.move_count);
    struct observer *observer;
    LL_FOREACH (table->tables->observers, observer)
        if (observer->ended)
            observer->ended(observer, table);
    table_finish(table);
}

static void succeed(struct change *change)
{
    struct table *table = change->table;
    const struct match *match = &table->match;
    /* Only the database knows the new ratings, and any game that the pair has finished since. */
    for (int i = 0; i < change->event_count; i++)
        if (change->events[i].kind == EVENT_OVER)
            change->events[i].over.standing = change->commit.standing;
    announce(table, change->events, change->event_count);
    if (match_is_over(match))
        end_game(table);

    if (match->stalled && store_has_worked_for(table->tables->store, STALL_ENDS_AFTER_MS))
        audience_apply(table, &(struct match_event){.kind = EVENT_UNSTALLED});
    table->retry_ms = 0;
    table->stall_check_ms = now_ms() + STALL_CHECK_MS;
}

/*
 * Nobody should lose on time for a move that the server couldn't store, so the clock stops as of
 * its arrival. No other failure touches the clock: it could be the opponent's doing.
 */
static void fail(struct change *change)
{
    struct table *table = change->table;
    table->retry_ms = table->stall_check_ms = now_ms() + RETRY_MS;
    bool had_act = false;
    for (int i = 0; i < change->event_count; i++)
        had_act |= event_is_act(&change->events[i]);
    if (had_act && !table->match.stalled && time_is_limited(table->match.terms.time))
        audience_apply(table, &(struct match_event){.kind = EVENT_STALLED,
                                                    .attempted_ms = now_ms() - change->arrived_ms});
}

static void finish(struct commit *commit, bool succeeded)
{
    struct change *change = CONTAINER_OF(commit, struct change, commit);
    struct refusal refusal;
    if (succeeded) {
        succeed(change);
    } else {
        fail(change);
        refuse_storage(&refusal);
    }
    if (change->request)
        change->request->done(change->request, succeeded ? NULL : &refusal);
    audience_notify(change->table);
    free(change);
}

static void submit(struct table *table, const struct match *after, const struct step *step,
                   struct request *request)
{
    size_t events_size = (size_t)step->event_count * sizeof *step->events;
    struct change *change = xrealloc(NULL, sizeof *change + events_size);
    *change = (struct change){
        .commit = {.store_with_end = let_observers_store, .done = finish},
        .table = table,
        .observers = table->tables->observers,
        .request = request,
        .arrived_ms = request ? request->arrived_ms : now_ms(),
        .event_count = step->event_count,
    };
    memcpy(change->events, step->events, events_size);
    saved_game_update(table->saved, after, &table->info, &change->commit);
}

void change_commit(struct table *table, const struct match *after, const struct step *step,
                   struct request *request)
{
    /* What follows a game, such as the offer of a rematch, needn't outlast its connections. */
    if (step->event_count > 0 && !match_is_over(&table->match)) {
        submit(table, after, step, request);
        return;
    }
    announce(table, step->events, step->event_count);
    if (request)
        request->done(request, NULL);
    audience_notify(table);
}

void change_commit_as_is(struct table *table)
{
    submit(table, &table->match, &(struct step){0}, NULL);
}
