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

/* The choices' blob has a byte for each choice, and then whichever of these sections it needs. */
enum section {
    SECTION_DECLARED = 'D', /* then the number */
    SECTION_PROPOSED = 'F', /* then how many, and the column and row of each */
    SECTION_PASSES = 'P',   /* then how many, and the number of moves before each */
};

static uint8_t *pack_section(uint8_t *at, enum section section, uint8_t count, const void *items,
                             size_t item_size)
{
    if (count == 0)
        return at;
    *at++ = (uint8_t)section;
    *at++ = count;
    memcpy(at, items, count * item_size);
    return at + count * item_size;
}

struct blob snapshot_pack_choices(const struct choices *choices,
                                  uint8_t storage[SNAPSHOT_CHOICES_BYTES])
{
    memcpy(storage, choices->made, choices->count);
    uint8_t *at =
        pack_section(storage + choices->count, SECTION_DECLARED, choices->declared, "", 0);
    at = pack_section(at, SECTION_PROPOSED, choices->proposed.count, choices->proposed.cells,
                      sizeof(struct cell));
    at = pack_section(at, SECTION_PASSES, choices->pass_count, choices->passes, 1);
    return (struct blob){storage, (size_t)(at - storage)};
}

/* Gives the section's count, and steps over it. 0 if it isn't next, or is too long. */
static uint8_t unpack_section(struct blob *rest, enum section section, int most, void *items,
                              size_t item_size)
{
    const uint8_t *bytes = rest->bytes;
    if (rest->length < 2 || bytes[0] != section || bytes[1] > most ||
        rest->length - 2 < bytes[1] * item_size)
        return 0;
    size_t size = bytes[1] * item_size;
    memcpy(items, bytes + 2, size);
    *rest = (struct blob){bytes + 2 + size, rest->length - 2 - size};
    return bytes[1];
}

struct snapshot snapshot_take(const struct match *match, int64_t adjourned_s, int first_move,
                              uint8_t *storage)
{
    const struct game *game = &match->game;
    struct choices choices = game_choices(game);
    struct cell *moves = (struct cell *)(storage + SNAPSHOT_CHOICES_BYTES);
    for (int i = first_move; i < game->move_count; i++)
        moves[i - first_move] = game_move(game, i);
    struct snapshot snapshot = {
        .moves = {moves, (size_t)(game->move_count - first_move) * sizeof *moves},
        .choices = snapshot_pack_choices(&choices, storage),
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
    const uint8_t *bytes = snapshot->choices.bytes;
    size_t length = snapshot->choices.length;
    *choices = (struct choices){0};
    for (size_t i = 0; i < length && i < OPENING_MAX_CHOICES && bytes[i] <= CHOICE_MORE; i++)
        choices->made[choices->count++] = bytes[i];
    if (choices->count == length)
        return true;
    struct blob rest = {bytes + choices->count, length - choices->count};
    choices->declared =
        unpack_section(&rest, SECTION_DECLARED, DECLARATION_MAX, &choices->declared, 0);
    choices->proposed.count = unpack_section(&rest, SECTION_PROPOSED, PROPOSAL_MAX,
                                             choices->proposed.cells, sizeof(struct cell));
    choices->pass_count =
        unpack_section(&rest, SECTION_PASSES, GAME_MAX_PASSES, choices->passes, 1);
    return rest.length == 0;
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
