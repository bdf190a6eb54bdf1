/*
 * The network's arithmetic. It is written once, in code.h, and compiled for each width of vector
 * that a processor may have. All give exactly the same numbers.
 */
#pragma once

#include "common/engine/five/network.h"

struct kernels {
    const char *name;
    /* The signals of the first position. */
    void (*fill)(struct network *network);
    /* Log odds, times SIGNAL_ONE * WEIGHT_ONE. */
    int (*evaluate)(struct network *network, enum danger danger);
    void (*rate_moves)(struct network *network, enum danger danger, const struct index_list *moves,
                       int *priorities);
};

/* Those that this processor can run: the fastest at rank 0, and NULL after the last. */
const struct kernels *kernels_by_speed(int rank);

#ifdef __x86_64__
extern const struct kernels KERNELS_AVX2, KERNELS_AVX512;
#endif
