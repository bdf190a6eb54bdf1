#include "common/engine/five/kernels/kernels.h"

#ifdef __x86_64__
#define LANE_COUNT 16
#define KERNEL static inline __attribute__((target("avx2")))
#include "common/engine/five/kernels/code.h"

const struct kernels KERNELS_AVX2 = {"avx2", fill, evaluate, rate_moves};
#endif
