#include "common/match/match.h"

#include "common/base/number.h"
#include "common/match/handicap.h"

void match_start(struct match *match, const struct terms *terms, int64_t now_ms)
{
    *match = (struct match){.terms = *terms, .policy = policy_for(terms), .aborted_by = SEAT_NONE};
    if (terms->handicap > 0)
        handicap_start(&match->game, terms->variant, terms->handicap);
    else
        game_start_opening(&match->game, terms->variant, terms->opening);
    clock_start(&match->clock, terms->time, now_ms);
}

struct turn match_turn(const struct match *match)
{
    struct turn turn = game_turn(&match->game);
    if (match_is_over(match) || turn.seat == SEAT_NONE)
        return (struct turn){.seat = SEAT_NONE, .settled = turn.settled, .swapped = turn.swapped};
    return turn;
}

bool match_is_under_way(const struct match *match)
{
    /* Taraguchi-10's first decision comes after one forced stone, which shows a player nothing. */
    return match_both_acted(match) || (match->game.move_count > 1 && match_turn(match).may_choose);
}

bool match_clocks_started(const struct match *match)
{
    return match->terms.time.is_slow || match_is_under_way(match);
}

bool match_is_binding(const struct match *match)
{
    if (match->policy->always_binds)
        return true;
    return match->policy->opening_binds ? match_is_under_way(match) : match_both_acted(match);
}

enum reason reason_of_ending(enum ending ending)
{
    static const enum reason reasons[] = {
        [ENDING_LINE] = REASON_LINE,         [ENDING_FULL] = REASON_FULL,
        [ENDING_CAPTURES] = REASON_CAPTURES, [ENDING_FOUL] = REASON_FOUL,
        [ENDING_PASSED] = REASON_PASSED,
    };
    return reasons[ending];
}

bool match_is_no_show(const struct match *match)
{
    enum seat winner = match_seat_of(match, result_winner(match->result));
    return match->policy->always_binds && winner != SEAT_NONE &&
           !match->acted[seat_other(winner)] &&
           (match->reason == REASON_TIME || match->reason == REASON_LEFT);
}

bool match_moves_ratings(const struct match *match)
{
    return match->terms.rated && variant_is_usual(match->terms.variant) &&
           match->result != RESULT_VOID && !match_is_no_show(match);
}

enum side match_side_of(const struct match *match, enum seat seat)
{
    if (seat == SEAT_NONE)
        return SIDE_NONE;
    return (seat == SEAT_FIRST) != match->game.progress.swapped ? SIDE_O : SIDE_X;
}

enum seat match_seat_of(const struct match *match, enum side side)
{
    if (side == SIDE_NONE)
        return SEAT_NONE;
    return match_side_of(match, SEAT_FIRST) == side ? SEAT_FIRST : SEAT_SECOND;
}

enum side match_next(const struct match *match)
{
    return match_side_of(match, match_turn(match).seat);
}

void match_forbidden(const struct match *match, struct cell_list *cells)
{
    cells->count = 0;
    if (!match_is_over(match))
        game_forbidden(&match->game, cells);
}

int64_t match_time_left(const struct match *match, enum seat seat, int64_t now_ms)
{
    int64_t left_ms = match->clock.left_ms[seat];
    if (match_clocks_started(match) && match_turn(match).seat == seat)
        left_ms -= clock_spent(&match->clock, now_ms);
    return max64(0, left_ms);
}

int64_t match_time_to_act(const struct match *match, int64_t now_ms)
{
    enum seat seat = match_turn(match).seat;
    if (seat == SEAT_NONE || !time_is_limited(match->terms.time))
        return NEVER;
    const struct fixture *fixture = &match->terms.fixture;
    int64_t first_act_ms = fixture->tournament ? fixture->noshow_ms : match->policy->first_act_ms;
    int64_t allowed_ms = match_clocks_started(match)
                             ? clock_allowance(&match->clock, match->terms.time, seat)
                             : first_act_ms;
    return max64(0, allowed_ms - clock_spent(&match->clock, now_ms));
}

/* A choice that was made by acting in another way has an event of its own, which comes first. */
static bool add_act(struct game *game, const struct match_event *event)
{
    if (event->kind == EVENT_CHOSE)
        return game_choose(game, event->choice);
    if (game_turn(game).may_choose)
        return false;
    if (event->kind == EVENT_MOVED)
        return game_play(game, event->cell) == MOVE_OK;
    if (event->kind == EVENT_DECLARED)
        return game_declare(game, event->declared);
    return event->kind == EVENT_PROPOSED ? game_propose(game, &event->proposal) : game_pass(game);
}

static bool has_moved(const struct game *game, enum seat seat)
{
    for (int i = 0; i < game->move_count; i++)
        if (game_mover(game, i) == seat)
            return true;
    return false;
}

bool match_restore(struct match *match, const struct cell *moves, int move_count,
                   struct choices choices)
{
    if (!game_replay(&match->game, moves, move_count, choices))
        return false;
    match->acted[SEAT_FIRST] = move_count > 0;
    match->acted[SEAT_SECOND] = choices.count > 0 || has_moved(&match->game, SEAT_SECOND);
    return true;
}

void match_restore_adjourned(struct match *match, const bool gone[2], int64_t since_ms,
                             bool restarted)
{
    match->adjourned = match->clock.stopped = true;
    match->restarted = restarted;
    match->adjourned_ms = since_ms;
    match->gone[SEAT_FIRST] = gone[SEAT_FIRST];
    match->gone[SEAT_SECOND] = gone[SEAT_SECOND];
}

static bool take_back(struct match *match, int act_count)
{
    const struct game *game = &match->game;
    if (act_count < 0 || act_count >= game->act_count ||
        (act_count > 0 && game_act_at(game, act_count).kind == ACT_PROPOSAL &&
         game_act_at(game, act_count - 1).kind == ACT_PROPOSAL))
        return false;
    game_rewind_acts(&match->game, act_count);
    match->result = RESULT_OPEN;
    match->reason = REASON_UNKNOWN;
    match->offers[SEAT_FIRST] = match->offers[SEAT_SECOND] = OFFER_NONE;
    return true;
}

static bool finish(struct match *match, const struct match_event *event)
{
    if (match_is_over(match) || event->over.result == RESULT_OPEN)
        return false;
    match->result = event->over.result;
    match->reason = event->over.reason;
    match->standing = event->over.standing;
    match->offers[SEAT_FIRST] = match->offers[SEAT_SECOND] = OFFER_NONE;
    match->gone[SEAT_FIRST] = match->gone[SEAT_SECOND] = match->adjourned = false;
    match->after_grace = AFTER_GRACE_NOTHING;
    match->aborted_by = event->over.has_culprit ? event->seat : SEAT_NONE;
    return true;
}

/* The events that end a turn, and so set the clocks. */
static bool end_turn(struct match *match, const struct match_event *event, int64_t now_ms)
{
    enum seat actor = match_turn(match).seat;
    bool applied = event_is_act(event) ? actor != SEAT_NONE && add_act(&match->game, event)
                   : event->kind == EVENT_UNDONE ? take_back(match, event->act_count)
                                                 : finish(match, event);
    if (!applied)
        return false;
    if (event_is_act(event))
        match->acted[actor] = true;
    if (event_is_turn(event))
        clock_use_refund(&match->clock, match->terms.time, actor);
    clock_begin_turn(&match->clock, event->left_ms, now_ms);
    match->stalled = false;
    match->clock.stopped = match->adjourned;
    return true;
}

/* Stops the clock as of that long ago, but not before the turn began. */
static void stop_clock(struct match *match, int64_t ago_ms, int64_t now_ms)
{
    if (match->clock.stopped)
        return;
    clock_set_stopped(&match->clock, true, now_ms);
    match->clock.spent_ms = max64(0, match->clock.spent_ms - ago_ms);
}

static void leave(struct match *match, const struct match_event *event, int64_t now_ms)
{
    match->gone[event->seat] = true;
    match->grace_ends_ms[event->seat] = now_ms + event->gone.grace_ms;
    match->after_grace = AFTER_GRACE_NOTHING;
    if (match->gone[seat_other(event->seat)] && !match->adjourned) {
        match->adjourned = true;
        match->adjourned_ms = now_ms;
        /* An outage began when the line fell silent, not when that was noticed. */
        stop_clock(match, match->policy->refunds_outage ? event->gone.silent_ms : 0, now_ms);
    }
}

static void come_back(struct match *match, const struct match_event *event, int64_t now_ms)
{
    enum seat other = seat_other(event->seat);
    match->clock.spent_ms -= event->back.overcharge_ms;
    match->gone[event->seat] = false;
    match->adjourned = match->adjourned && match->gone[other] && !event->back.resumes;
    match->restarted &= match->adjourned;
    match->after_grace = event->back.after_grace;
    if (event->back.resumes || event->back.after_grace != AFTER_GRACE_NOTHING)
        match->grace_ends_ms[other] = now_ms + event->back.grace_ms;
}

bool match_apply(struct match *match, const struct match_event *event, int64_t now_ms)
{
    switch (event->kind) {
    case EVENT_MOVED:
    case EVENT_CHOSE:
    case EVENT_DECLARED:
    case EVENT_PROPOSED:
    case EVENT_PASSED:
    case EVENT_UNDONE:
    case EVENT_OVER:
        return end_turn(match, event, now_ms);
    case EVENT_SIDES:
        return true;
    case EVENT_OFFER:
        match->offers[event->seat] = event->offer;
        return true;
    case EVENT_DECLINED:
        match->offers[seat_other(event->seat)] = OFFER_NONE;
        return true;
    case EVENT_WITHDRAWN:
        match->offers[event->seat] = OFFER_NONE;
        return true;
    case EVENT_GONE:
        leave(match, event, now_ms);
        break;
    case EVENT_BACK:
        come_back(match, event, now_ms);
        break;
    case EVENT_STALLED:
        stop_clock(match, event->attempted_ms, now_ms);
        match->stalled = true;
        break;
    case EVENT_UNSTALLED:
        match->stalled = false;
        break;
    }
    clock_set_stopped(&match->clock, match->adjourned || match->stalled, now_ms);
    return true;
}
