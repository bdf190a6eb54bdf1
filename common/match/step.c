#include "common/match/step.h"

#include <assert.h>

#include "common/base/number.h"

/* One call of match_step(). */
struct referee {
    struct match *match;
    int64_t now_ms;
    struct step *step;
    struct refusal *refusal;
};

static void emit(const struct referee *referee, struct match_event event)
{
    assert(referee->step->event_count < STEP_MAX_EVENTS);
    referee->step->events[referee->step->event_count++] = event;
    bool applied = match_apply(referee->match, &event, referee->now_ms);
    assert(applied);
    (void)applied;
}

/* Emits an event that ends the turn, charging it to whoever had to act. */
static void emit_with_clocks(const struct referee *referee, struct match_event event)
{
    const struct match *match = referee->match;
    const struct game_clock *clock = &match->clock;
    enum seat actor = match_turn(match).seat;
    event.left_ms[SEAT_FIRST] = clock->left_ms[SEAT_FIRST];
    event.left_ms[SEAT_SECOND] = clock->left_ms[SEAT_SECOND];

    if (actor != SEAT_NONE && match_clocks_started(match) &&
        (time_has_bank(match->terms.time) || event.kind == EVENT_OVER)) {
        int64_t charge = max64(0, clock_spent(clock, referee->now_ms) - clock_refund(clock, actor));
        event.left_ms[actor] = max64(0, event.left_ms[actor] - charge);
        if (event_is_turn(&event))
            event.left_ms[actor] += match->terms.time.increment_ms;
    } else if (match->terms.time.is_slow && event.kind != EVENT_OVER) {
        for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
            event.left_ms[seat] = match->terms.time.permove_ms + clock->days_off_ms[seat];
    }
    emit(referee, event);
}

/* `culprit` is whoever aborted the game, or SEAT_NONE. */
static void emit_over(const struct referee *referee, enum result result, enum reason reason,
                      enum seat culprit)
{
    const struct match *match = referee->match;
    struct standing standing = match->standing;
    if (result == RESULT_DRAW)
        standing.draws++;
    else if (result != RESULT_VOID)
        standing.wins[match_seat_of(match, result_winner(result))]++;
    emit_with_clocks(
        referee, (struct match_event){.kind = EVENT_OVER,
                                      .seat = culprit,
                                      .over = {result, reason, standing, culprit != SEAT_NONE}});
}

static void end_game(const struct referee *referee, enum result result, enum reason reason)
{
    if (result == RESULT_VOID || match_is_binding(referee->match))
        emit_over(referee, result, reason, SEAT_NONE);
    else
        emit_over(referee, RESULT_VOID, REASON_ABORTED, SEAT_NONE);
}

/* Whoever gives up on an absent opponent isn't to blame, and nor is one who misses a restart. */
static enum seat culprit_of_abort(const struct match *match, enum seat loser)
{
    if (match->restarted)
        return SEAT_NONE;
    return match->gone[seat_other(loser)] && !match->gone[loser] ? seat_other(loser) : loser;
}

static void lose(const struct referee *referee, enum seat loser, enum reason reason)
{
    const struct match *match = referee->match;
    bool counts = match_is_binding(match) || (reason == REASON_TIME && match_is_under_way(match));
    if (counts)
        emit_over(referee, result_win_for(match_side_of(match, seat_other(loser))), reason,
                  SEAT_NONE);
    else
        emit_over(referee, RESULT_VOID, REASON_ABORTED, culprit_of_abort(match, loser));
}

static void emit_offer(const struct referee *referee, enum match_event_kind kind, enum seat seat,
                       enum offer offer)
{
    emit(referee, (struct match_event){.kind = kind, .seat = seat, .offer = offer});
}

/* Playing on turns down the opponent's offer, and drops one's own request to take a move back. */
static void drop_offers(const struct referee *referee, enum seat seat)
{
    const enum offer *offers = referee->match->offers;
    if (offers[seat_other(seat)] != OFFER_NONE)
        emit_offer(referee, EVENT_DECLINED, seat, offers[seat_other(seat)]);
    if (offers[seat] == OFFER_UNDO)
        emit_offer(referee, EVENT_WITHDRAWN, seat, OFFER_UNDO);
}

static bool is_repeat(const struct match *match, const struct action *action)
{
    int index = action->number - 1;
    if (index < 0 || index >= match->game.move_count)
        return false;
    struct cell played = game_move(&match->game, index);
    return played.col == action->cell.col &&
           (played.row == action->cell.row || action->cell.row == ROW_LOWEST_FREE) &&
           game_mover(&match->game, index) == action->seat;
}

static struct match_event event_of_act(const struct game *game, const struct action *action)
{
    if (action->kind == ACTION_CHOOSE)
        return (struct match_event){.kind = EVENT_CHOSE, .choice = action->choice};
    if (action->kind == ACTION_DECLARE)
        return (struct match_event){.kind = EVENT_DECLARED, .declared = action->declared};
    if (action->kind == ACTION_PROPOSE)
        return (struct match_event){.kind = EVENT_PROPOSED, .proposal = action->proposal};
    if (action->kind == ACTION_PASS)
        return (struct match_event){.kind = EVENT_PASSED};
    return (struct match_event){.kind = EVENT_MOVED, .cell = game_landing(game, action->cell)};
}

static bool act(const struct referee *referee, const struct action *action)
{
    const struct match *match = referee->match;
    const struct game *game = &match->game;
    if (is_repeat(match, action))
        return true;
    if (action->number && action->number != game->move_count + 1 && !match_is_over(match))
        return refuse(referee->refusal, ERROR_STALE, "The next move is number %d, not %d.",
                      game->move_count + 1, action->number);
    if (!match_check_act(match, action, referee->refusal))
        return false;

    drop_offers(referee, action->seat);
    if (match_turn(match).may_choose && action->kind != ACTION_CHOOSE)
        emit_with_clocks(referee,
                         (struct match_event){.kind = EVENT_CHOSE,
                                              .seat = action->seat,
                                              .choice = choice_of_side(game_next_stone(game))});
    struct match_event event = event_of_act(game, action);
    event.seat = action->seat;
    emit_with_clocks(referee, event);
    if (game->result != RESULT_OPEN)
        end_game(referee, game->result, reason_of_ending(game->ending));
    return true;
}

static void undo(const struct referee *referee, enum seat asker)
{
    bool was_swapped = match_turn(referee->match).swapped;
    int act_count = game_undo_point(&referee->match->game, asker);
    emit_with_clocks(
        referee, (struct match_event){.kind = EVENT_UNDONE, .seat = asker, .act_count = act_count});
    if (match_turn(referee->match).swapped != was_swapped)
        emit(referee, (struct match_event){.kind = EVENT_SIDES, .seat = asker});
}

static void accept_offer(const struct referee *referee, enum seat asker)
{
    switch (referee->match->offers[asker]) {
    case OFFER_DRAW:
        end_game(referee, RESULT_DRAW, REASON_AGREED);
        break;
    case OFFER_UNDO:
        undo(referee, asker);
        break;
    case OFFER_RESTART:
        end_game(referee, RESULT_VOID, REASON_RESTART);
        referee->step->next_game = NEXT_GAME_SAME_SEATS;
        break;
    case OFFER_REMATCH:
        referee->step->next_game = NEXT_GAME_OTHER_SEATS;
        break;
    case OFFER_NONE:
        break;
    }
}

static bool offer(const struct referee *referee, enum seat seat, enum offer kind)
{
    const struct match *match = referee->match;
    if (kind == OFFER_REMATCH && !match_is_over(match))
        return refuse(referee->refusal, ERROR_BUSY,
                      "A rematch follows a finished game; restart asks to begin this one again.");
    if (kind != OFFER_REMATCH && match_is_over(match))
        return refuse_game_over(referee->refusal);
    if (!match->policy->allows_take_backs && (kind == OFFER_UNDO || kind == OFFER_RESTART))
        return refuse(referee->refusal, ERROR_DENIED, "%s games allow no undo or restart.",
                      match->terms.fixture.tournament ? "Tournament" : "Rated");
    if (match->policy->always_binds && kind == OFFER_REMATCH)
        return refuse(referee->refusal, ERROR_DENIED,
                      "A tournament's game has no rematch; play vs=NAME asks for a friendly one.");

    if (match->offers[seat_other(seat)] == kind)
        accept_offer(referee, seat_other(seat));
    else if (kind == OFFER_UNDO && game_undo_point(&match->game, seat) < 0)
        return refuse(referee->refusal, ERROR_DENIED, "You have no move to take back yet.");
    else if (match->offers[seat] != kind)
        emit_offer(referee, EVENT_OFFER, seat, kind);
    return true;
}

static bool close_offer(const struct referee *referee, const struct action *action)
{
    bool own = action->kind == ACTION_WITHDRAW;
    enum offer open = referee->match->offers[own ? action->seat : seat_other(action->seat)];
    if (open == OFFER_NONE)
        return refuse(referee->refusal, ERROR_NOT_FOUND, "There is no offer to %s.",
                      own ? "cancel" : "decline");
    emit_offer(referee, own ? EVENT_WITHDRAWN : EVENT_DECLINED, action->seat, open);
    return true;
}

static int seconds_up(int64_t duration_ms)
{
    return (int)min64((duration_ms + 999) / 1000, INT32_MAX);
}

static bool check_claim_adjourned(const struct match *match, enum seat seat, int64_t now_ms,
                                  struct refusal *refusal)
{
    if (!match->policy->forfeit_within_ms)
        return true;
    const char *absent = match->names[seat_other(seat)];
    int64_t short_ms = match->grace_ends_ms[seat_other(seat)] - now_ms;
    if (match->after_grace == AFTER_GRACE_NOTHING)
        return refuse(refusal, ERROR_DENIED, "Only a player who is at the game can claim it.");
    if (match->after_grace == AFTER_GRACE_FORFEIT)
        return refuse(refusal, ERROR_DENIED, "%s has %d more seconds to come back, or forfeits.",
                      absent, seconds_up(short_ms));
    return short_ms <= 0 ||
           refuse(refusal, ERROR_DENIED, "%s has %d more seconds to come back; claim after that.",
                  absent, seconds_up(short_ms));
}

bool match_check_claim(const struct match *match, enum seat seat, int64_t now_ms,
                       struct refusal *refusal)
{
    if (match_is_over(match))
        return refuse_game_over(refusal);
    if (match->adjourned)
        return check_claim_adjourned(match, seat, now_ms, refusal);
    if (time_is_limited(match->terms.time))
        return refuse(refusal, ERROR_DENIED,
                      "This game has a clock, which ends it if your opponent doesn't move.");
    if (match_turn(match).seat == seat)
        return refuse(refusal, ERROR_DENIED,
                      "It is your turn; claim is for an opponent who doesn't move.");
    int64_t short_ms = match->policy->idle_claim_ms - clock_spent(&match->clock, now_ms);
    return short_ms <= 0 || refuse(refusal, ERROR_DENIED,
                                   "You can claim if your opponent stays idle for %d more seconds.",
                                   seconds_up(short_ms));
}

struct match_event match_return_event(const struct match *match, enum seat seat, int64_t grace_ms,
                                      int64_t now_ms)
{
    const struct policy *policy = match->policy;
    struct match_event event = {.kind = EVENT_BACK, .seat = seat};
    if (!match->adjourned || !match->gone[seat_other(seat)] || !policy->forfeit_within_ms)
        return event;
    event.back.grace_ms = match->restarted ? max64(grace_ms, policy->restart_grace_ms) : grace_ms;
    if (now_ms - match->adjourned_ms > policy->forfeit_within_ms)
        event.back.after_grace = AFTER_GRACE_CLAIM;
    else if (match->restarted) /* which was neither player's doing, so the clocks wait for both */
        event.back.after_grace = AFTER_GRACE_FORFEIT;
    else
        event.back.resumes = true;
    return event;
}

static int64_t flag_falls_ms(const struct match *match)
{
    const struct game_clock *clock = &match->clock;
    int64_t to_act_ms = match_time_to_act(match, clock->since_ms);
    if (to_act_ms == NEVER || clock->stopped)
        return NEVER;
    return clock->since_ms + to_act_ms + clock_refund(clock, match_turn(match).seat);
}

/* While a grace period runs, exactly one player is gone. */
static enum seat absentee(const struct match *match)
{
    return match->gone[SEAT_FIRST]    ? SEAT_FIRST
           : match->gone[SEAT_SECOND] ? SEAT_SECOND
                                      : SEAT_NONE;
}

int64_t match_deadline(const struct match *match)
{
    if (match_is_over(match))
        return NEVER;
    enum seat gone = absentee(match);
    if (match->after_grace == AFTER_GRACE_FORFEIT)
        return match->grace_ends_ms[gone];
    if (match->adjourned)
        return match->adjourned_ms + match->policy->adjourned_ms;
    return min64(flag_falls_ms(match), gone == SEAT_NONE ? NEVER : match->grace_ends_ms[gone]);
}

static void tick(const struct referee *referee)
{
    const struct match *match = referee->match;
    int64_t deadline_ms = match_deadline(match);
    if (referee->now_ms < deadline_ms)
        return;
    if (match->adjourned && match->after_grace != AFTER_GRACE_FORFEIT)
        end_game(referee, RESULT_VOID, REASON_ABORTED);
    else if (deadline_ms == flag_falls_ms(match))
        lose(referee, match_turn(match).seat, REASON_TIME);
    else
        lose(referee, absentee(match), REASON_LEFT);
}

static bool adjudicate(const struct referee *referee, enum result verdict)
{
    const struct match *match = referee->match;
    if (match_is_over(match))
        return refuse_game_over(referee->refusal);
    if (verdict == RESULT_O || verdict == RESULT_X)
        verdict =
            result_win_for(match_side_of(match, verdict == RESULT_O ? SEAT_FIRST : SEAT_SECOND));
    emit_over(referee, verdict, REASON_ADJUDICATED, SEAT_NONE);
    return true;
}

bool match_step(struct match *match, const struct action *action, int64_t now_ms, struct step *step,
                struct refusal *refusal)
{
    const struct referee referee = {match, now_ms, step, refusal};
    step->event_count = 0;
    step->next_game = NEXT_GAME_NONE;

    switch (action->kind) {
    case ACTION_MOVE:
    case ACTION_CHOOSE:
    case ACTION_DECLARE:
    case ACTION_PROPOSE:
    case ACTION_PICK:
    case ACTION_PASS:
        return act(&referee, action);
    case ACTION_OFFER:
        return offer(&referee, action->seat, action->offer);
    case ACTION_DECLINE:
    case ACTION_WITHDRAW:
        return close_offer(&referee, action);
    case ACTION_RESIGN:
        if (match_is_over(match))
            return refuse_game_over(refusal);
        lose(&referee, action->seat, REASON_RESIGN);
        return true;
    case ACTION_CLAIM:
        if (!match_check_claim(match, action->seat, now_ms, refusal))
            return false;
        end_game(&referee, RESULT_VOID, REASON_ABORTED);
        return true;
    case ACTION_ADJUDICATE:
        return adjudicate(&referee, action->verdict);
    case ACTION_TICK:
        tick(&referee);
        return true;
    }
    return true;
}
