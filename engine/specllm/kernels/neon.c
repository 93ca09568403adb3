/* NEON with no dot product: the Raspberry Pi 4. */
#ifdef __aarch64__
#define GROUP 2
#define UNPACK_FROM 3
#include "neon_common.h"

/* Each 4-bit product has a 16-bit lane to itself until the block ends. */
typedef struct {
    int16x8_t low, high;
} Sum4;

INLINE Sum4 start4(int32_t offset) { return (Sum4){{0}, {0}}; }

INLINE Sum4 dot4(Sum4 sum, vi weights, vi four) {
    int8x16_t w = (int8x16_t)weights, a = (int8x16_t)four;
    return (Sum4){vmlal_s8(sum.low, vget_low_s8(w), vget_low_s8(a)), vmlal_high_s8(sum.high, w, a)};
}

INLINE vi finish4(Sum4 sum, int32_t offset) {
    return vpadalq_s16(vdupq_n_s32(offset), vpaddq_s16(sum.low, sum.high));
}

INLINE vi dot8(vi sum, vi weights, vi four) {
    Sum4 products = dot4(start4(0), weights, four);
    return vpadalq_s16(sum, vpaddq_s16(products.low, products.high));
}

#include "assemble.h"
DEFINE_KERNEL(neon);
#endif
