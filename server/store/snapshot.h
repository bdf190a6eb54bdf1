/* The part of a game that play changes, in the form in which it is stored. */
#pragma once

#include "server/store/columns.h"

/* The board is never stored: it comes from replaying the moves and choices through the rules. */
struct snapshot {
    struct blob moves;
    struct blob choices;
    int64_t left_ms[2];
    int64_t spent_ms;    /* of this turn; while the clock runs, up to the next field */
    int64_t running_ms;  /* since when it has run, in uptime (heartbeat.h); or 0 */
    uint8_t flags;       /* who has acted, and the open offers */
    int64_t adjourned_s; /* since when, or 0 */
};

/* For the layout of a record that has a `snapshot`. A finished game needs only the first four. */
#define POSITION_COLUMNS(record)                                                                   \
    COLUMN("moves", record, snapshot.moves), COLUMN("choices", record, snapshot.choices),          \
        COLUMN("time1", record, snapshot.left_ms[SEAT_FIRST]),                                     \
        COLUMN("time2", record, snapshot.left_ms[SEAT_SECOND])
#define SNAPSHOT_COLUMNS(record)                                                                   \
    POSITION_COLUMNS(record), COLUMN("flags", record, snapshot.flags),                             \
        COLUMN("spent", record, snapshot.spent_ms),                                                \
        COLUMN("adjourned", record, snapshot.adjourned_s)

/* The longest that the choices' blob can be; snapshot.c has its form. */
enum {
    SNAPSHOT_CHOICES_BYTES = OPENING_MAX_CHOICES + 2 + 2 + 2 * PROPOSAL_MAX + 2 + GAME_MAX_PASSES
};

/* How much storage snapshot_take() needs for that many moves. */
#define SNAPSHOT_BYTES(move_count)                                                                 \
    ((size_t)(move_count) * sizeof(struct cell) + SNAPSHOT_CHOICES_BYTES)

/* Leaves out `running_ms`, and the moves before `first_move`. The blobs point into `storage`. */
struct snapshot snapshot_take(const struct match *match, int64_t adjourned_s, int first_move,
                              uint8_t *storage);

static inline int snapshot_move_count(const struct snapshot *snapshot)
{
    return (int)(snapshot->moves.length / sizeof(struct cell));
}

enum offer snapshot_offer(const struct snapshot *snapshot, enum seat seat);

/* The blob points into `storage`. */
struct blob snapshot_pack_choices(const struct choices *choices,
                                  uint8_t storage[SNAPSHOT_CHOICES_BYTES]);

/* False if they are malformed. */
bool snapshot_choices(const struct snapshot *snapshot, struct choices *choices);

/* Gives a match that has just started the snapshot's state. False if that is impossible. */
bool snapshot_restore(const struct snapshot *snapshot, struct match *match);
