/* SSSE3: Celerons with no AVX, such as the J4125 and the N5105. */
#ifdef __x86_64__
#include <immintrin.h>
#define TARGET "ssse3"
#define LANES 4
#define GROUP 3
#define UNPACK_FROM 2
#define STRIP 2
#include "soft_half.h"

INLINE vf madd(vf a, vf b, vf c) { return a * b + c; }

typedef __m128i Raw;
#define OP(name) _mm_##name
#include "pairs.h"

#include "assemble.h"
DEFINE_KERNEL(ssse3);
#endif
