#include "common/engine/five/kernels/kernels.h"

#ifdef __x86_64__
#define LANE_COUNT 32
#define KERNEL static inline __attribute__((target("avx512bw")))
#include "common/engine/five/kernels/code.h"

const struct kernels KERNELS_AVX512 = {"avx512", fill, evaluate, rate_moves};
#endif
