/* Plain C for any CPU, and the reference that the other kernels are checked against. */
#define LANES 4
#define GROUP 2
#define UNPACK_FROM 2
#define STRIP 2
#include "soft_half.h"

INLINE vf madd(vf a, vf b, vf c) { return a * b + c; }

typedef vi Sum4;
typedef int16_t Pairs __attribute__((vector_size(4 * LANES)));
typedef uint16_t UnsignedPairs __attribute__((vector_size(4 * LANES)));

INLINE Pairs even_bytes(vi bytes) { return (Pairs)((UnsignedPairs)bytes << 8) >> 8; }
INLINE Pairs odd_bytes(vi bytes) { return (Pairs)bytes >> 8; }

INLINE vi dot8(vi sum, vi weights, vi four) {
    vi pairs = (vi)(even_bytes(weights) * even_bytes(four) + odd_bytes(weights) * odd_bytes(four));
    return sum + ((vi)((vu)pairs << 16) >> 16) + (pairs >> 16);
}

INLINE vi start8(int32_t offset) { return (vi){0}; }
INLINE vi load8(const uint8_t *from) { return load_bytes(from); }

INLINE Sum4 start4(int32_t offset) { return offset + (vi){0}; }
INLINE Sum4 dot4(Sum4 sum, vi weights, vi four) { return dot8(sum, weights, four); }
INLINE vi finish4(Sum4 sum, int32_t offset) { return sum; }

#include "assemble.h"
DEFINE_KERNEL(portable);
