/* Ranks the cells where an opening's next stone could go, by searching the position after each. */
#pragma once

#include "common/engine/root.h"

enum { SHORTLIST_MAX = 128 };

/* Whatever searches this kind of game. */
struct opening_search {
    struct engine_decision (*search)(void *context, const struct search_params *params,
                                     int64_t nodes);
    void *context;
    const struct search_params *params;
    int64_t nodes; /* for the whole decision */
};

struct candidate {
    struct cell cell;
    int score; /* for the side of the stone */
};

struct shortlist {
    int count;
    struct candidate all[SHORTLIST_MAX];
};

enum aim { AIM_HIGHEST, AIM_LOWEST, AIM_EVEN };

static inline void shortlist_add(struct shortlist *list, struct cell cell)
{
    if (list->count < SHORTLIST_MAX)
        list->all[list->count++] = (struct candidate){.cell = cell};
}

/*
 * Sorts the candidates for the next stone of `game`, with about this many nodes. Most go to the
 * first `wanted`. If the time runs out, it goes by what it has seen, and then by the order given.
 */
void shortlist_rank(struct shortlist *list, const struct opening_search *opening,
                    const struct game *game, enum aim aim, int wanted, int64_t nodes);

/* The nodes that the level and the clock leave for ranking. */
int64_t shortlist_nodes(const struct opening_search *opening);

/* Whether no further search may be made for this decision. */
bool shortlist_must_stop(const struct opening_search *opening);

/* The same position, free of the opening's zones and steps, as the searches want it. */
void game_without_opening(struct game *plain, const struct game *game);
