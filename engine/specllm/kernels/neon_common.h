/* What both NEON kernels share. */
#pragma once
#include <arm_neon.h>
#define LANES 4
#define STRIP 4
#include "vector.h"

INLINE vf madd(vf a, vf b, vf c) { return vfmaq_f32(c, a, b); }
INLINE vf load_halves(const void *from) { return vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(from))); }
INLINE void store_halves(void *to, vf value) { vst1_u16(to, vreinterpret_u16_f16(vcvt_f16_f32(value))); }

INLINE vi start8(int32_t offset) { return (vi){0}; }
INLINE vi load8(const uint8_t *from) { return load_bytes(from); }
