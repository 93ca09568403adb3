/* Vectors of LANES numbers. An instruction set's file defines TARGET and LANES, includes this,
 * adds its own primitives, and includes assemble.h:
 *
 *   madd(a, b, c)               a * b + c
 *   load_halves, store_halves   half precision (soft_half.h has them for any CPU)
 *   GROUP                       tokens that share one reading of the weights (at most 8)
 *   TILES, GROUP_OF_TILES       optional: tiles and tokens that a wide pass takes at once
 *   UNPACK_FROM                 optional: the groups from which 4-bit weights are unpacked first
 *   TWO_TOKENS                  optional: SumPair, start_pair, dot_pair and finish_pair exist
 *   STRIP                       vectors of columns that attention keeps in registers
 *   Sum4, start4, dot4, finish4 exact sums of 4-bit weights times activations, 4 to a lane
 *   start8, load8, dot8         the same for 8-bit weights, in a vi
 */
#pragma once
#include "kernels.h"

#ifdef TARGET
#define FUNCTION static __attribute__((target(TARGET)))
#else
#define FUNCTION static
#endif
#define INLINE FUNCTION inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 16")

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));

INLINE vf splat(float value) { return value - (vf){0}; }
INLINE vf to_float(vi value) { return __builtin_convertvector(value, vf); }
INLINE vf choose(vi mask, vf yes, vf no) { return (vf)((mask & (vi)yes) | (~mask & (vi)no)); }
INLINE vf larger(vf a, vf b) { return choose(a > b, a, b); }
INLINE vf smaller(vf a, vf b) { return choose(a < b, a, b); }
INLINE vf magnitude(vf value) { return (vf)((vi)value & 0x7fffffff); }
INLINE vf clamp(vf x, float low, float high) { return smaller(larger(x, splat(low)), splat(high)); }

/* Adding this leaves a small number's nearest integer in the low bits. */
#define ROUNDER 12582912.0f
INLINE vf nearest(vf value) { return (value + ROUNDER) - ROUNDER; }
INLINE vi nearest_int(vf value) { return (vi)((vu)(value + ROUNDER) - (vu)splat(ROUNDER)); }

/* Through memcpy, the compiler would keep running sums in memory. */
typedef vf UnalignedFloats __attribute__((aligned(4)));
INLINE vf load(const float *from) { return *(const UnalignedFloats *)from; }
INLINE void store(float *to, vf value) { *(UnalignedFloats *)to = value; }

INLINE vi load_bytes(const uint8_t *from) {
    vi value;
    memcpy(&value, from, sizeof value);
    return value;
}

/* Four activations in every lane. */
INLINE vi broadcast(const int8_t *from) {
    int32_t four;
    memcpy(&four, from, sizeof four);
    return four + (vi){0};
}

/* Lane i swapped with lane i ^ distance. */
INLINE vf across(vf value, int distance) {
#ifdef __clang__
    vf swapped = value;
    UNROLL for (int i = 0; i < LANES; i++) swapped[i] = value[i ^ distance];
    return swapped;
#else /* GCC would move the lanes one at a time. */
    static const int32_t lanes[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return __builtin_shuffle(value, load_bytes((const uint8_t *)lanes) ^ distance);
#endif
}

INLINE float total(vf value) {
    UNROLL for (int d = LANES / 2; d; d /= 2) value += across(value, d);
    return value[0];
}

INLINE float largest(vf value) {
    UNROLL for (int d = LANES / 2; d; d /= 2) value = larger(value, across(value, d));
    return value[0];
}
