/* NEON with the dot product extension: the Raspberry Pi 5. */
#ifdef __aarch64__
#ifdef __clang__
#define TARGET "dotprod"
#elif !defined(__ARM_FEATURE_DOTPROD)
#pragma GCC target("arch=armv8.2-a+dotprod")
#endif
#define GROUP 4
#include "neon_sdot.h"

#include "assemble.h"
DEFINE_KERNEL(neon_dot);
#endif
