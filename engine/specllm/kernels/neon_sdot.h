/* Dot products for NEON with the dot product extension. */
#pragma once
#include "neon_common.h"

typedef vi Sum4;

INLINE vi dot8(vi sum, vi weights, vi four) {
    return vdotq_s32(sum, (int8x16_t)weights, (int8x16_t)four);
}

INLINE Sum4 start4(int32_t offset) { return vdupq_n_s32(offset); }
INLINE Sum4 dot4(Sum4 sum, vi weights, vi four) { return dot8(sum, weights, four); }
INLINE vi finish4(Sum4 sum, int32_t offset) { return sum; }
