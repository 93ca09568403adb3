/* Dot products for VNNI, whose `dot4` multiplies unsigned bytes by signed ones into 32 bits. */
#pragma once

typedef vi Sum4;

INLINE Sum4 start4(int32_t offset) { return offset + (vi){0}; }
INLINE vi finish4(Sum4 sum, int32_t offset) { return sum; }

INLINE vi start8(int32_t offset) { return start4(offset); }
INLINE vi load8(const uint8_t *from) { return (vi)((vu)load_bytes(from) ^ 0x80808080); }
INLINE vi dot8(vi sum, vi weights, vi four) { return dot4(sum, weights, four); }
