#include "server/games/runner.h"

#include "common/base/number.h"
#include "server/games/away.h"
#include "server/games/change.h"
#include "server/games/lifecycle.h"
#include "server/games/player.h"
#include "server/games/start.h"
#include "server/loop/stopwatch.h"
#include "server/users/allowance.h"

/* More than this many from one address wait on disk, so that they can't crowd the list of games. */
enum { DESERTED_FOR_AN_ADDRESS = 16 };

static bool is_busy(const struct table *table)
{
    return saved_game_is_busy(table->saved);
}

static bool has_players(const struct table *table)
{
    return table->seats[SEAT_FIRST].players || table->seats[SEAT_SECOND].players || table->pickers;
}

/* The refund for the player who must act goes by the latest round trip. */
static void measure_lag(struct table *table)
{
    enum seat seat = match_turn(&table->match).seat;
    const struct player *player = seat == SEAT_NONE ? NULL : table->seats[seat].players;
    if (player)
        table->match.clock.lag_ms[seat] = conn_round_trip_ms(player->client.conn);
}

/* An offer to a person is taken from the allowance, and comes back if it is accepted. */
static bool charge_for_offer(const struct table *table, const struct request *request,
                             const struct step *step, struct refusal *refusal)
{
    const struct action *action = &request->action;
    const struct table_seat *other = &table->seats[seat_other(action->seat)];
    const struct client *client = request->player ? &request->player->client : NULL;
    if (!client || !client->conn || other->agent)
        return true;
    if (action_is_act(action) && action->kind != ACTION_CHOOSE && step->event_count > 0)
        allowance_refund_offer(client);
    if (action->kind != ACTION_OFFER)
        return true;
    if (step->event_count > 0 && step->events[0].kind == EVENT_OFFER)
        return allowance_take_offer(client, refusal);
    if (table->match.offers[other->index] == action->offer && other->players)
        allowance_refund_offer(&other->players->client);
    return true;
}

/* Works out on a copy what the request would do, and sets about committing it. */
static bool attempt(struct table *table, struct request *request, struct refusal *refusal)
{
    const struct action *action = &request->action;
    bool is_over = match_is_over(&table->match);
    if (is_over && request->player && !table_is_slow(table) && request->player->table != table)
        return refuse(refusal, ERROR_STALE, "That game is over, and another has begun.");

    struct match after = table->match;
    struct step step;
    if (!match_step(&after, action, request->arrived_ms, &step, refusal))
        return false;
    bool starts_next = step.next_game != NEXT_GAME_NONE;
    bool offers_rematch = is_over && action->kind == ACTION_OFFER;
    if (((starts_next || offers_rematch) && !start_check_next(table, request->player, refusal)) ||
        !charge_for_offer(table, request, &step, refusal))
        return false;

    /*
     * For a restart, the reply waits for the new game, which is committed with the old one's end.
     */
    change_commit(table, &after, &step, starts_next ? NULL : request);
    if (starts_next)
        start_next(table, step.next_game, request);
    return true;
}

/* Ends the game for a clock, a grace period or an adjournment that had run out by then. */
static void enforce_deadline(struct table *table, int64_t at_ms)
{
    struct match after = table->match;
    struct step step;
    struct refusal unused;
    match_step(&after, &(struct action){.kind = ACTION_TICK}, at_ms, &step, &unused);
    change_commit(table, &after, &step, NULL);
}

/* A request is judged as of its arrival, so waiting behind a commit costs it no time. */
static void serve_request(struct table *table)
{
    struct request *request = table->requests;
    bool too_late = request->arrived_ms >= match_deadline(&table->match);
    if (too_late && now_ms() >= table->retry_ms) {
        enforce_deadline(table, request->arrived_ms);
        return; /* the request stays first, and then meets the finished game */
    }
    DL_DELETE(table->requests, request);
    /* Judging a move may list fouls too. The request may be done by then, but not its player. */
    const struct player *player =
        rule_has_fouls(table->match.terms.variant.rule) ? request->player : NULL;
    struct stopwatch stopwatch = player ? stopwatch_start() : (struct stopwatch){0};
    struct refusal refusal;
    if (!(too_late ? refuse_storage(&refusal) : attempt(table, request, &refusal)))
        request->done(request, &refusal);
    if (player && player->client.conn)
        allowance_charge_work(&player->client, stopwatch_slow_us(stopwatch));
}

static void let_agents_consider(const struct table *table)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->seats[seat].agent)
            table->seats[seat].agent->consider(table->seats[seat].agent);
}

/* NULL if no limit but the server's applies. */
static struct deserted_share *deserted_share_of(const struct table *table)
{
    struct address_record *address = table->seats[SEAT_FIRST].address
                                         ? table->seats[SEAT_FIRST].address
                                         : table->seats[SEAT_SECOND].address;
    if (!address || !table->tables->users->limits.rate)
        return NULL;
    address->deserted.max = DESERTED_FOR_AN_ADDRESS;
    return &address->deserted;
}

/* What a table does unasked, the most urgent first. Returns false if it is now on disk alone. */
static bool act_alone(struct table *table)
{
    const struct match *match = &table->match;
    int64_t now = now_ms();
    if (now < table->retry_ms)
        return true;
    if (now >= match_deadline(match)) {
        enforce_deadline(table, now);
        return true;
    }
    /* A tournament keeps an eye on its games, and soon ends one that both have left. */
    bool is_deserted = match->adjourned && !has_players(table) && !table->watchers &&
                       !match->terms.fixture.tournament;
    if (saved_game_set_deserted(table->saved, is_deserted, deserted_share_of(table), match,
                                &table->info))
        return false;
    if (is_busy(table))
        return true;
    if (table->state == TABLE_RUNNING && ((match->stalled && now >= table->stall_check_ms) ||
                                          saved_game_is_behind(table->saved, match, &table->info)))
        change_commit_as_is(table);
    else if (table_is_slow(table))
        return has_players(table) || table->watchers || match->stalled;
    else
        let_agents_consider(table);
    return true;
}

static void set_timer(struct table *table)
{
    int64_t due_ms = table->retry_ms > now_ms() ? table->retry_ms : match_deadline(&table->match);
    if (table->match.stalled && table->state == TABLE_RUNNING && table->retry_ms <= now_ms())
        due_ms = min64(due_ms, table->stall_check_ms);
    if (due_ms == NEVER)
        timer_stop(&table->timer);
    else
        timer_set(&table->timer, due_ms);
}

/* Whenever this leaves the table busy, the end of that commit wakes it again. */
void table_run(struct table *table)
{
    if (time_is_limited(table->match.terms.time))
        measure_lag(table);
    if (table_is_slow(table) && !is_busy(table))
        away_update_clock(table);
    while (!is_busy(table) && table->requests)
        serve_request(table);
    if (is_busy(table))
        return;

    bool is_forgotten = table->state == TABLE_FINISHED && !has_players(table);
    if (!is_forgotten && table->tables->closing)
        return;
    if (is_forgotten || !act_alone(table))
        table_free(table);
    else if (!is_busy(table))
        set_timer(table);
}
