/* Half precision for CPUs with no instruction for it. Avoids subnormal floats, which are slow. */
#pragma once
#include "vector.h"

typedef half vh __attribute__((vector_size(2 * LANES)));

INLINE vf load_halves(const void *from) {
    vh packed;
    memcpy(&packed, from, sizeof packed);
    vu bits = __builtin_convertvector(packed, vu);
    vi size = (vi)bits & 0x7fff;
    vf value = choose(size < 0x400, to_float(size) * 0x1p-24f, (vf)((size << 13) + (112 << 23)));
    return (vf)((vu)value | (bits & 0x8000) << 16);
}

/* The value must be within half precision's range. */
INLINE void store_halves(void *to, vf value) {
    vf size = magnitude(value);
    vu even = (vu)size + 0xfff + ((vu)size >> 13 & 1);
    vu normal = (even >> 13) - (112 << 10);
    vu bits = (vu)choose(size < 0x1p-14f, (vf)nearest_int(size * 0x1p24f), (vf)normal);
    vh packed = __builtin_convertvector(bits | ((vu)value >> 16 & 0x8000), vh);
    memcpy(to, &packed, sizeof packed);
}
