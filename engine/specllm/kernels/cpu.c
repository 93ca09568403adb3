/* Which kernels this CPU can run. */
#include "kernels.h"
#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

const Kernel *specllm_kernel(int rank) {
    const Kernel *usable[8] = {0};
    int count = 0;
#if defined(__x86_64__)
    unsigned a, b, c, d;
    int f16c = __get_cpuid(1, &a, &b, &c, &d) && c & bit_F16C;
    int avx2 = f16c && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni"))
        usable[count++] = &kernel_avx512;
#ifdef HAVE_AVXVNNI
    if (avx2 && __get_cpuid_count(7, 1, &a, &b, &c, &d) && a & 1 << 4)
        usable[count++] = &kernel_avxvnni;
#endif
    if (avx2) usable[count++] = &kernel_avx2;
    if (__builtin_cpu_supports("ssse3")) usable[count++] = &kernel_ssse3;
#elif defined(__aarch64__)
#ifdef HAVE_I8MM
    const unsigned long i8mm = 1 << 13; /* HWCAP2_I8MM, which older C libraries lack. */
    if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP && getauxval(AT_HWCAP2) & i8mm)
        usable[count++] = &kernel_neon_i8mm;
#endif
#if defined(__linux__)
    if (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) usable[count++] = &kernel_neon_dot;
#elif defined(__ARM_FEATURE_DOTPROD)
    usable[count++] = &kernel_neon_dot;
#endif
    usable[count++] = &kernel_neon;
#endif
    usable[count++] = &kernel_portable;
    return rank < count ? usable[rank] : NULL;
}

const char *specllm_kernel_name(const Kernel *kernel) { return kernel->name; }
