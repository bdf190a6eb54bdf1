/* The kernels for 16-byte vectors, which every build has, and the choice among all. */
#include "common/engine/five/kernels/kernels.h"

#define LANE_COUNT 8
#define KERNEL static inline
#include "common/engine/five/kernels/code.h"

static const struct kernels KERNELS_BASIC = {"basic", fill, evaluate, rate_moves};

const struct kernels *kernels_by_speed(int rank)
{
#ifdef __x86_64__
    /* VBMI2 is not used, but the processors before it slow their clocks for AVX-512. */
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2") && rank-- == 0)
        return &KERNELS_AVX512;
    if (__builtin_cpu_supports("avx2") && rank-- == 0)
        return &KERNELS_AVX2;
#endif
    return rank == 0 ? &KERNELS_BASIC : NULL;
}
