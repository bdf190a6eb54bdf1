#include "common/match/local.h"

#include <string.h>

static void take_up(struct local_play *play, const struct match *match, enum seat first_player)
{
    struct local_game *game = &play->now;
    game->match = *match;
    game->first_player = first_player;
    play->last_id = match->id;

    /*
     * A stored match has no earlier clocks. An undo leaves its own, and refills one that ran out.
     */
    struct game_clock full;
    clock_start(&full, match->terms.time, 0);
    for (int act = 0; act <= match->game.act_count; act++)
        for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
            game->left_before[act][seat] =
                match->clock.left_ms[seat] ? match->clock.left_ms[seat] : full.left_ms[seat];
}

void local_open(struct local_play *play, const struct match *match, enum seat first_player,
                bool has_computer)
{
    take_up(play, match, first_player);
    play->before_restart.match.id = 0;
    play->has_computer = has_computer;
}

enum seat local_person(const struct local_play *play)
{
    enum seat on_turn = match_turn(&play->now.match).seat;
    return play->has_computer || on_turn == SEAT_NONE ? play->now.first_player : on_turn;
}

bool local_is_computers_turn(const struct local_play *play)
{
    return play->has_computer &&
           match_turn(&play->now.match).seat == seat_other(play->now.first_player);
}

/* Nobody is kept waiting by a slow first move here, so only the clocks end a game. */
int64_t local_deadline(const struct local_play *play)
{
    return match_clocks_started(&play->now.match) ? match_deadline(&play->now.match) : NEVER;
}

static void start_next(struct local_play *play, bool swaps_seats, int64_t now_ms)
{
    const struct match *last = &play->now.match;
    struct match match;
    match_start(&match, &last->terms, now_ms);
    match.id = play->last_id + 1;
    match.standing.draws = last->standing.draws;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        enum seat was = swaps_seats ? seat_other(seat) : seat;
        memcpy(match.names[seat], last->names[was], NAME_SIZE);
        match.standing.wins[seat] = last->standing.wins[was];
    }
    enum seat first_player = play->now.first_player;
    take_up(play, &match, swaps_seats ? seat_other(first_player) : first_player);
}

static void restart(struct local_play *play, int64_t now_ms)
{
    const struct match *match = &play->now.match;
    bool loses_moves =
        !match_is_over(match) &&
        (play->has_computer ? match->acted[play->now.first_player] : match->game.move_count > 0);
    if (loses_moves) {
        play->before_restart = play->now;
        clock_set_stopped(&play->before_restart.match.clock, true, now_ms);
    }
    start_next(play, false, now_ms);
}

static void uncount_result(struct match *match)
{
    enum seat winner = match_seat_of(match, result_winner(match->result));
    int64_t *count = winner == SEAT_NONE ? &match->standing.draws : &match->standing.wins[winner];
    if ((winner != SEAT_NONE || match->result == RESULT_DRAW) && *count > 0)
        --*count;
}

static bool undo(struct local_play *play, int64_t now_ms, struct local_change *change,
                 struct refusal *refusal)
{
    struct match *match = &play->now.match;
    int act_count =
        game_undo_point(&match->game, play->has_computer ? play->now.first_player : SEAT_NONE);
    if (act_count < 0 && !play->before_restart.match.id)
        return refuse(refusal, ERROR_DENIED, "There is no move to take back.");
    if (act_count < 0) {
        play->now = play->before_restart;
        play->before_restart.match.id = 0;
        clock_set_stopped(&match->clock, false, now_ms);
        change->is_other_game = true;
        return true;
    }
    struct match_event *event = &change->step.events[change->step.event_count++];
    *event = (struct match_event){
        .kind = EVENT_UNDONE, .seat = local_person(play), .act_count = act_count};
    memcpy(event->left_ms, play->now.left_before[act_count], sizeof event->left_ms);
    uncount_result(match);
    return match_apply(match, event, now_ms);
}

static bool step(struct local_play *play, const struct action *action, int64_t now_ms,
                 struct step *taken, struct refusal *refusal)
{
    struct match *match = &play->now.match;
    static const struct action tick = {.kind = ACTION_TICK};
    if (local_deadline(play) <= now_ms)
        action = &tick;
    else if (action->kind == ACTION_TICK)
        return true;
    /* The action may be two acts: a choice, and then its own. */
    for (int act = match->game.act_count; act <= match->game.act_count + 1; act++)
        memcpy(play->now.left_before[act], match->clock.left_ms, sizeof match->clock.left_ms);
    if (!match_step(match, action, now_ms, taken, refusal))
        return false;
    /* The computer's first move in the new game doesn't put the old one out of reach. */
    if (!play->has_computer || action->seat == play->now.first_player)
        play->before_restart.match.id = 0;
    return true;
}

bool local_act(struct local_play *play, const struct action *action, int64_t now_ms,
               struct local_change *change, struct refusal *refusal)
{
    struct match *match = &play->now.match;
    enum offer offer = action->kind == ACTION_OFFER ? action->offer : OFFER_NONE;
    *change = (struct local_change){0};
    if (offer == OFFER_UNDO)
        return undo(play, now_ms, change, refusal);
    if (offer == OFFER_RESTART || (offer == OFFER_REMATCH && match_is_over(match))) {
        if (offer == OFFER_RESTART)
            restart(play, now_ms);
        else
            start_next(play, match->terms.handicap == 0, now_ms); /* it stays with its player */
        change->is_other_game = true;
        return true;
    }
    if (offer == OFFER_DRAW && !match_is_over(match)) {
        if (play->has_computer)
            return refuse(refusal, ERROR_DENIED, "The computer plays on.");
        /* Two people at one device have agreed before they ask. */
        match->offers[seat_other(action->seat)] = OFFER_DRAW;
    }
    return step(play, action, now_ms, &change->step, refusal);
}

enum level local_next_level(const struct local_play *play, enum level level)
{
    const struct match *match = &play->now.match;
    enum seat winner = match_seat_of(match, result_winner(match->result));
    return winner == SEAT_NONE ? level
                               : level_step(level, winner == play->now.first_player ? 1 : -1);
}
