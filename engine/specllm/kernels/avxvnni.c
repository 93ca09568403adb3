/* AVX-VNNI: Intel from Alder Lake, the N100 included. */
#include "kernels.h"
#ifdef HAVE_AVXVNNI
#define TARGET "avx2,fma,f16c,avxvnni"
#define GROUP 4
#include "avx_floats.h"

INLINE vi dot4(vi sum, vi weights, vi four) {
    return (vi)_mm256_dpbusd_avx_epi32((__m256i)sum, (__m256i)weights, (__m256i)four);
}
#include "vnni.h"

#include "assemble.h"
DEFINE_KERNEL(avxvnni);
#endif
