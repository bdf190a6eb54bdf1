#include "server/store/snapshot.h"

#include <assert.h>
#include <string.h>

/* These are stored as they are in memory. */
static_assert(sizeof(struct cell) == 2, "a move is its column and its row");
static_assert(CHOICE_O == 0 && CHOICE_X == 1 && CHOICE_MORE == 2, "choices keep their numbers");
static_assert(OFFER_DRAW == 1 && OFFER_UNDO == 2 && OFFER_RESTART == 3,
              "offers keep their numbers");

/* The flags hold four bits for each seat: whether it has acted, and its offer. */
enum { SEAT_BITS = 4, ACTED_BIT = 8, OFFER_BITS = 3 };

struct snapshot snapshot_take(const struct match *match, int64_t adjourned_s, int first_move,
                              uint8_t *storage)
{
    const struct game *game = &match->game;
    struct choices choices = game_choices(game);
    struct cell *moves = (struct cell *)(storage + OPENING_MAX_CHOICES);
    for (int i = first_move; i < game->move_count; i++)
        moves[i - first_move] = game_move(game, i);
    struct snapshot snapshot = {
        .moves = {moves, (size_t)(game->move_count - first_move) * sizeof *moves},
        .choices = {memcpy(storage, choices.made, choices.count), choices.count},
        .spent_ms = time_is_limited(match->terms.time) && match_clocks_started(match)
                        ? match->clock.spent_ms
                        : 0,
        .adjourned_s = adjourned_s,
    };
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        unsigned bits = match->offers[seat] | (match->acted[seat] ? ACTED_BIT : 0U);
        snapshot.flags |= (uint8_t)(bits << SEAT_BITS * seat);
        snapshot.left_ms[seat] = match->clock.left_ms[seat];
    }
    return snapshot;
}

enum offer snapshot_offer(const struct snapshot *snapshot, enum seat seat)
{
    return (enum offer)((unsigned)snapshot->flags >> SEAT_BITS * seat & OFFER_BITS);
}

bool snapshot_choices(const struct snapshot *snapshot, struct choices *choices)
{
    if (snapshot->choices.length > OPENING_MAX_CHOICES)
        return false;
    *choices = (struct choices){.count = (uint8_t)snapshot->choices.length};
    if (choices->count > 0)
        memcpy(choices->made, snapshot->choices.bytes, choices->count);
    return true;
}

bool snapshot_restore(const struct snapshot *snapshot, struct match *match)
{
    struct choices choices;
    if (!db_is_plausible(snapshot->left_ms[SEAT_FIRST]) ||
        !db_is_plausible(snapshot->left_ms[SEAT_SECOND]) || !db_is_plausible(snapshot->spent_ms) ||
        !db_is_plausible(snapshot->adjourned_s) || !snapshot_choices(snapshot, &choices) ||
        !match_restore(match, snapshot->moves.bytes, snapshot_move_count(snapshot), choices))
        return false;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        unsigned bits = (unsigned)snapshot->flags >> SEAT_BITS * seat;
        match->acted[seat] |= (bits & ACTED_BIT) != 0;
        match->offers[seat] = snapshot_offer(snapshot, seat);
        match->clock.left_ms[seat] = snapshot->left_ms[seat];
    }
    match->clock.spent_ms = snapshot->spent_ms;
    return true;
}
