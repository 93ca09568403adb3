/* NEON with the 8-bit matrix extension: Cortex-A510, A710, X2 and later, and Neoverse N2 and V1. */
#include "kernels.h"
#ifdef HAVE_I8MM
#ifdef __clang__
#define TARGET "dotprod,i8mm"
#elif !defined(__ARM_FEATURE_MATMUL_INT8)
#pragma GCC target("arch=armv8.2-a+dotprod+i8mm")
#endif
#define GROUP 4
#define TWO_TOKENS
#include "neon_sdot.h"

/* Each half holds two rows: both for the first token, then both for the second. */
typedef struct {
    int32x4_t low, high;
} SumPair;

INLINE SumPair start_pair(int32_t first, int32_t second) {
    const int32x4_t offsets = vcombine_s32(vdup_n_s32(first), vdup_n_s32(second));
    return (SumPair){offsets, offsets};
}

/* `left` and `right` are adjacent runs. Zipping them gives each row's eight columns together. */
INLINE SumPair dot_pair(SumPair sum, vi left, vi right, const int8_t *first, const int8_t *second) {
    const int8x16_t tokens = vcombine_s8(vld1_s8(first), vld1_s8(second));
    return (SumPair){vmmlaq_s32(sum.low, tokens, (int8x16_t)vzip1q_s32(left, right)),
                     vmmlaq_s32(sum.high, tokens, (int8x16_t)vzip2q_s32(left, right))};
}

INLINE void finish_pair(SumPair sum, vi *first, vi *second) {
    *first = (vi)vzip1q_s64((int64x2_t)sum.low, (int64x2_t)sum.high);
    *second = (vi)vzip2q_s64((int64x2_t)sum.low, (int64x2_t)sum.high);
}

#include "assemble.h"
DEFINE_KERNEL(neon_i8mm);
#endif
