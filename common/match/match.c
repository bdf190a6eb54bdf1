#include "common/match/match.h"

#include "common/base/number.h"

void match_start(struct match *match, const struct terms *terms, int64_t now_ms)
{
    *match = (struct match){.terms = *terms};
    game_start(&match->game, terms->variant);
    clock_start(&match->clock, terms->time, now_ms);
}

static struct duty duty_after(const struct match *match, int move_count)
{
    return opening_duty(match->terms.opening, match->terms.variant.rule, match->choices,
                        move_count);
}

struct duty match_duty(const struct match *match)
{
    struct duty duty = duty_after(match, match->game.move_count);
    if (match_is_over(match) || match->game.result != RESULT_OPEN)
        return (struct duty){.seat = SEAT_NONE, .settled = duty.settled, .swapped = duty.swapped};
    return duty;
}

enum side match_side_of(const struct match *match, enum seat seat)
{
    if (seat == SEAT_NONE)
        return SIDE_NONE;
    return (seat == SEAT_FIRST) != match_duty(match).swapped ? SIDE_O : SIDE_X;
}

enum seat match_seat_of(const struct match *match, enum side side)
{
    if (side == SIDE_NONE)
        return SEAT_NONE;
    return match_side_of(match, SEAT_FIRST) == side ? SEAT_FIRST : SEAT_SECOND;
}

enum side match_next(const struct match *match)
{
    return match_side_of(match, match_duty(match).seat);
}

enum seat match_mover(const struct match *match, int index)
{
    return duty_after(match, index).seat;
}

int match_last_move_by(const struct match *match, enum seat seat)
{
    int index = match->game.move_count - 1;
    while (index >= 0 && match_mover(match, index) != seat)
        index--;
    return index;
}

void match_forbidden(const struct match *match, struct cell_list *cells)
{
    const struct game *game = &match->game;
    cells->count = 0;
    if (match_is_over(match))
        return;
    if (game->move_count >= match->terms.opening->zone_count) {
        game_fouls(game, cells);
        return;
    }
    /* There are too few stones for a foul while the opening restricts them. */
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            struct cell cell = cell_at(col, row);
            if (board_is_free(&game->board, cell) &&
                !opening_allows(match->terms.opening, game, cell))
                cells->cells[cells->count++] = cell;
        }
    }
}

int64_t match_time_left(const struct match *match, enum seat seat, int64_t now_ms)
{
    int64_t left_ms = match->clock.left_ms[seat];
    if (match_both_acted(match) && match_duty(match).seat == seat)
        left_ms -= clock_spent(&match->clock, now_ms);
    return max64(0, left_ms);
}

int64_t match_time_to_act(const struct match *match, int64_t now_ms)
{
    enum seat seat = match_duty(match).seat;
    if (seat == SEAT_NONE || !time_is_limited(match->terms.time))
        return NEVER;
    int64_t allowed_ms = match_both_acted(match)
                             ? clock_allowance(&match->clock, match->terms.time, seat)
                             : FIRST_ACT_MS;
    return max64(0, allowed_ms - clock_spent(&match->clock, now_ms));
}

static bool place_stone(struct match *match, struct cell cell)
{
    struct duty duty = match_duty(match);
    if (duty.seat == SEAT_NONE || duty.may_choose ||
        !opening_allows(match->terms.opening, &match->game, cell) ||
        game_play(&match->game, cell) != MOVE_OK)
        return false;
    match->acted[duty.seat] = true;
    return true;
}

static bool make_choice(struct match *match, enum choice choice)
{
    struct duty duty = match_duty(match);
    if (!duty.may_choose || choice > CHOICE_MORE || (choice == CHOICE_MORE && !duty.may_ask_more))
        return false;
    match->choices.made[match->choices.count++] = (uint8_t)choice;
    match->acted[duty.seat] = true;
    return true;
}

bool match_restore(struct match *match, const struct cell *moves, int move_count,
                   struct choices choices)
{
    if (choices.count > OPENING_MAX_DECISIONS)
        return false;
    for (int i = 0; i <= move_count; i++) {
        if (match_duty(match).may_choose && match->choices.count < choices.count &&
            !make_choice(match, (enum choice)choices.made[match->choices.count]))
            return false;
        if (i < move_count && !place_stone(match, moves[i]))
            return false;
    }
    return match->choices.count == choices.count;
}

static bool take_back(struct match *match, int move_count)
{
    if (move_count < 0 || move_count >= match->game.move_count)
        return false;
    game_rewind(&match->game, move_count);
    match->choices = opening_rewind(match->terms.opening, match->choices, move_count);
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
    return true;
}

/* The events that end a turn, and so set the clocks. */
static bool end_turn(struct match *match, const struct match_event *event, int64_t now_ms)
{
    enum seat actor = match_duty(match).seat;
    bool applied = event->kind == EVENT_MOVED    ? place_stone(match, event->cell)
                   : event->kind == EVENT_CHOSE  ? make_choice(match, event->choice)
                   : event->kind == EVENT_UNDONE ? take_back(match, event->move_count)
                                                 : finish(match, event);
    if (!applied)
        return false;
    if (event->kind == EVENT_MOVED)
        clock_use_refund(&match->clock, match->terms.time, actor);
    clock_begin_turn(&match->clock, event->left_ms, now_ms);
    match->stalled = false;
    match->clock.stopped = match->adjourned;
    return true;
}

static void leave(struct match *match, const struct match_event *event, int64_t now_ms)
{
    match->gone[event->seat] = true;
    match->grace_ends_ms[event->seat] = now_ms + event->gone.grace_ms;
    if (match->gone[seat_other(event->seat)] && !match->adjourned) {
        match->adjourned = true;
        match->adjourned_ms = now_ms;
        /* An outage began when the line fell silent, not when that was noticed. */
        clock_set_stopped(&match->clock, true, now_ms);
        match->clock.spent_ms = max64(0, match->clock.spent_ms - event->gone.silent_ms);
    }
}

bool match_apply(struct match *match, const struct match_event *event, int64_t now_ms)
{
    switch (event->kind) {
    case EVENT_MOVED:
    case EVENT_CHOSE:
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
        match->clock.spent_ms -= event->overcharge_ms;
        match->gone[event->seat] = false;
        match->adjourned = match->adjourned && match->gone[seat_other(event->seat)];
        break;
    case EVENT_STALLED:
    case EVENT_UNSTALLED:
        /* The move that could not be stored costs no time. */
        clock_begin_turn(&match->clock, match->clock.left_ms, now_ms);
        match->stalled = event->kind == EVENT_STALLED;
        break;
    }
    clock_set_stopped(&match->clock, match->adjourned || match->stalled, now_ms);
    return true;
}
