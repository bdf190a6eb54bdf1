/* The engine's end of the Gomocup protocol: lines in, answers to standard output. */
#pragma once

#include "client/pbrain/input.h"
#include "client/pbrain/stones.h"
#include "common/engine/engine.h"

enum listing { LISTING_NONE, LISTING_BOARD, LISTING_SWAP2 };

struct brain {
    enum level level;
    int threads;
    uint64_t seed;
    struct engine *engine; /* made when first needed, as INFO max_memory comes after START */
    struct stones stones;
    struct input *input; /* if it is set, it is watched for END during a search */

    /* From INFO. */
    const struct rule *rule;
    int64_t turn_ms; /* each of the three may be ENGINE_NO_LIMIT */
    int64_t match_ms;
    int64_t left_ms;
    bool is_untimed; /* timeout_match was 0, so time_left means nothing */
    int64_t max_memory;
    int64_t max_nodes;

    /* Between BOARD or SWAP2BOARD and DONE. A bad line is reported at DONE. */
    enum listing listing;
    struct stones listed;
    struct problem listing_problem;

    int64_t asked_at_ms;
    bool watches_for_end; /* not if END came with the question: a script wants a full search */
    bool has_ended;
};

void brain_init(struct brain *brain, enum level level, uint64_t seed);
void brain_free(struct brain *brain);

/* Takes a line without its ending, and may change it. */
void brain_read_line(struct brain *brain, char *line);
