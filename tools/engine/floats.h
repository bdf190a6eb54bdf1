/* The widest vectors of floats that the compiler was told of. Every count is a multiple of 16. */
#pragma once

#include <math.h>
#include <stdint.h>

#if defined(__AVX512F__)
#define FLOAT_COUNT 16
#elif defined(__AVX__)
#define FLOAT_COUNT 8
#else
#define FLOAT_COUNT 4
#endif

typedef float floats __attribute__((vector_size(4 * FLOAT_COUNT), aligned(4), may_alias));
typedef int32_t mask __attribute__((vector_size(4 * FLOAT_COUNT)));

#define EACH_FLOATS(i, count)                                                                      \
    _Pragma("GCC unroll 12") for (int(i) = 0; (i) < (count); (i) += FLOAT_COUNT)

static inline floats *floats_at(float *first)
{
    return (floats *)first;
}

static inline floats floats_load(const float *first)
{
    return *(const floats *)first;
}

/* 0 in the other lanes. */
static inline floats floats_where(mask condition, floats value)
{
    return (floats)(condition & (mask)value);
}

static inline floats floats_clamp(floats value, float high)
{
    mask is_over = value > high;
    return floats_where((value > 0) & ~is_over, value) + floats_where(is_over, (floats){0} + high);
}

static inline float floats_total(floats value)
{
    typedef float four __attribute__((vector_size(16)));
    union {
        floats whole;
        four parts[FLOAT_COUNT / 4];
    } split = {value};
    four sums = split.parts[0];
    for (int i = 1; i < FLOAT_COUNT / 4; i++)
        sums += split.parts[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static inline float dot(const float *a, const float *b, int count)
{
    floats sums = {0};
    EACH_FLOATS (i, count)
        sums += floats_load(a + i) * floats_load(b + i);
    return floats_total(sums);
}

static inline void add_scaled(float *to, const float *from, float scale, int count)
{
    EACH_FLOATS (i, count)
        *floats_at(to + i) += scale * floats_load(from + i);
}

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}
