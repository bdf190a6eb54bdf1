/*
 * Vectors of LANE_COUNT numbers of 16 bits. The compiler's own operators do most of the work; here
 * are the few that it lacks. The types are unsigned so that sums may wrap, but these functions
 * read them as signed. Whoever includes this defines LANE_COUNT, and KERNEL to start a function.
 */
#pragma once

#include <stdint.h>
#include <string.h>

#ifndef LANE_COUNT
#define LANE_COUNT 8
#define KERNEL static inline
#endif

typedef uint16_t lanes __attribute__((vector_size(2 * LANE_COUNT)));
typedef uint32_t wide_lanes __attribute__((vector_size(2 * LANE_COUNT)));

/* MULTIPLY_ADD multiplies lane by lane, and adds each two neighbours into one wide lane. */
#if defined(__x86_64__)
#include <immintrin.h>
#if LANE_COUNT == 32
typedef __m512i native;
#define INSTRUCTION(name) _mm512_##name##_epi16
#elif LANE_COUNT == 16
typedef __m256i native;
#define INSTRUCTION(name) _mm256_##name##_epi16
#else
typedef __m128i native;
#define INSTRUCTION(name) _mm_##name##_epi16
#endif
#define LESSER INSTRUCTION(min)
#define GREATER INSTRUCTION(max)
#define MULTIPLY_ADD INSTRUCTION(madd)

#elif defined(__aarch64__)
#include <arm_neon.h>
typedef int16x8_t native;
#define LESSER vminq_s16
#define GREATER vmaxq_s16
#define MULTIPLY_ADD(a, b)                                                                         \
    vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
typedef v128_t native;
#define LESSER wasm_i16x8_min
#define GREATER wasm_i16x8_max
#define MULTIPLY_ADD wasm_i32x4_dot_i16x8

#else
typedef int16_t native __attribute__((vector_size(16)));
#define LESSER(a, b) ((b) ^ (((a) ^ (b)) & ((a) < (b))))
#define GREATER(a, b) ((b) ^ (((a) ^ (b)) & ((a) > (b))))
#define PAIR(a, b, i) (uint32_t)((a)[i] * (b)[i]) + (uint32_t)((a)[(i) + 1] * (b)[(i) + 1])
#define MULTIPLY_ADD(a, b)                                                                         \
    (wide_lanes)                                                                                   \
    {                                                                                              \
        PAIR(a, b, 0), PAIR(a, b, 2), PAIR(a, b, 4), PAIR(a, b, 6)                                 \
    }
#endif

KERNEL lanes lanes_load(const int16_t *from)
{
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

KERNEL void lanes_store(int16_t *to, lanes value)
{
    memcpy(to, &value, sizeof value);
}

KERNEL void lanes_store_wide(int32_t *to, wide_lanes value)
{
    memcpy(to, &value, sizeof value);
}

/* The two numbers at `pair`, over and over. */
KERNEL lanes lanes_repeat_pair(const int16_t *pair)
{
    uint32_t both;
    memcpy(&both, pair, sizeof both);
    return (lanes)((wide_lanes){0} + both);
}

KERNEL lanes lanes_clamp(lanes value, int16_t low, int16_t high)
{
    native raised = GREATER((native)value, (native)((lanes){0} + (uint16_t)low));
    return (lanes)LESSER(raised, (native)((lanes){0} + (uint16_t)high));
}

KERNEL lanes lanes_shift_right(lanes value, int bits)
{
    typedef int16_t signed_lanes __attribute__((vector_size(sizeof value)));
    return (lanes)((signed_lanes)value >> bits);
}

KERNEL wide_lanes lanes_multiply_add(lanes a, lanes b)
{
    return (wide_lanes)MULTIPLY_ADD((native)a, (native)b);
}

/* Adds the products to `sum`, in whichever of its lanes is quickest: it is only for a total. */
KERNEL wide_lanes lanes_add_products(wide_lanes sum, lanes a, lanes b)
{
#ifdef __aarch64__
    int32x4_t low = vmlal_s16((int32x4_t)sum, vget_low_s16((native)a), vget_low_s16((native)b));
    return (wide_lanes)vmlal_high_s16(low, (native)a, (native)b);
#else
    return sum + lanes_multiply_add(a, b);
#endif
}

KERNEL int32_t lanes_total(wide_lanes value)
{
#if LANE_COUNT == 32
    return _mm512_reduce_add_epi32((native)value);
#else
    typedef uint32_t four __attribute__((vector_size(16)));
    four parts[LANE_COUNT / 8];
    memcpy(parts, &value, sizeof parts);
    four sums = LANE_COUNT == 8 ? parts[0] : parts[0] + parts[LANE_COUNT / 8 - 1];
    sums += (four){sums[2], sums[3], sums[0], sums[1]};
    sums += (four){sums[1], sums[0], sums[3], sums[2]};
    return (int32_t)sums[0];
#endif
}

/* Swaps the first 16 lanes with the last 16, if there are so many. */
KERNEL lanes lanes_swap_sixteens(lanes value)
{
#if LANE_COUNT == 32
    return (lanes)_mm512_shuffle_i64x2((native)value, (native)value, _MM_SHUFFLE(1, 0, 3, 2));
#else
    return value;
#endif
}
