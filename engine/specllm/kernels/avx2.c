/* AVX2: Intel from Haswell, AMD from Zen. */
#ifdef __x86_64__
#define TARGET "avx2,fma,f16c"
#define GROUP 6
#define UNPACK_FROM 5
#include "avx_floats.h"

typedef __m256i Raw;
#define OP(name) _mm256_##name
#include "pairs.h"

#include "assemble.h"
DEFINE_KERNEL(avx2);
#endif
