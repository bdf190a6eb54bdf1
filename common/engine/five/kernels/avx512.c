#include "common/engine/five/kernels/kernels.h"

#ifdef __x86_64__
#define LANE_COUNT 32
/* These versions of clang count the width of the registers as a feature of its own. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define KERNEL static inline __attribute__((target("avx512bw,evex512")))
#else
#define KERNEL static inline __attribute__((target("avx512bw")))
#endif
#include "common/engine/five/kernels/code.h"

const struct kernels KERNELS_AVX512 = {"avx512", fill, evaluate, rate_moves};
#endif
