/* Floating point for the 256-bit x86 kernels. */
#pragma once
#include <immintrin.h>
#define LANES 8
#define STRIP 2
#include "vector.h"

INLINE vf madd(vf a, vf b, vf c) { return _mm256_fmadd_ps(a, b, c); }
INLINE vf load_halves(const void *from) { return _mm256_cvtph_ps(_mm_loadu_si128(from)); }
INLINE void store_halves(void *to, vf value) { _mm_storeu_si128(to, _mm256_cvtps_ph(value, 0)); }
