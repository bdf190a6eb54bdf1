/* What threats force: wins that need no search, the only defences, and wins by fours alone. */
#pragma once

#include "common/engine/five/position.h"
#include "common/engine/search_limit.h"

enum pressure {
    PRESSURE_NONE,
    PRESSURE_THREE, /* the enemy's next stone would be unstoppable */
    PRESSURE_FOUR,  /* or would win */
};

/* What the enemy threatens. */
enum danger {
    DANGER_NONE,
    DANGER_FOURS, /* a win by fours, or a fork; any move may be the answer */
    DANGER_THREE, /* PRESSURE_THREE, or worse */
};

enum { DANGER_COUNT = DANGER_THREE + 1 };

enum pressure tactics_pressure(const struct position *position);

/* The plies in which the mover wins by what is on the board already, or 0. */
int tactics_plain_win(const struct position *position);

/*
 * The moves worth trying; under pressure, all others lose by force. Fouls are still among them,
 * as most moves are never tried.
 */
void tactics_list_moves(const struct position *position, enum pressure pressure,
                        struct index_list *moves);

/* The other moves that a proof must try, though in practice they never help. */
void tactics_list_unlikely_moves(const struct position *position, enum pressure pressure,
                                 struct index_list *moves);

/* The plies in which the mover wins by continuous fours, each building on the last, or 0. */
int tactics_win_by_fours(struct position *position, struct search_limit *limit);

enum danger tactics_danger(struct position *position, enum pressure pressure,
                           struct search_limit *limit);

/* The cells that the enemy's win of DANGER_FOURS would fill, each once. Most defences take one. */
void tactics_list_enemy_path(struct position *position, struct search_limit *limit,
                             struct index_list *path);
