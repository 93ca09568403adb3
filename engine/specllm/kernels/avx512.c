/* AVX-512 with VNNI: AMD from Zen 4, Intel's Ice Lake, Tiger Lake and Xeons. */
#ifdef __x86_64__
#include <immintrin.h>
#define TARGET "avx2,fma,f16c,avx512f,avx512bw,avx512dq,avx512vl,avx512vnni"
#define LANES 16
#define GROUP 8
#define TILES 2 /* Otherwise the loads of activations are the limit. */
#define GROUP_OF_TILES 6
#define STRIP 4
#include "vector.h"

INLINE vf madd(vf a, vf b, vf c) { return _mm512_fmadd_ps(a, b, c); }
INLINE vf load_halves(const void *from) { return _mm512_cvtph_ps(_mm256_loadu_si256(from)); }
INLINE void store_halves(void *to, vf value) { _mm256_storeu_si256(to, _mm512_cvtps_ph(value, 0)); }

INLINE vi dot4(vi sum, vi weights, vi four) {
    return (vi)_mm512_dpbusd_epi32((__m512i)sum, (__m512i)weights, (__m512i)four);
}
#include "vnni.h"

#include "assemble.h"
DEFINE_KERNEL(avx512);
#endif
