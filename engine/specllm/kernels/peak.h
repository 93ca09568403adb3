/* The most multiply-adds that a kernel's instructions can do, with nothing to load or scale. */
#pragma once

#ifdef __x86_64__
#define IN_REGISTER "+v"
#else
#define IN_REGISTER "+w"
#endif
/* Keeps the compiler from knowing a value, and so from working the loop out in advance. */
#if defined(__x86_64__) || defined(__aarch64__)
#define OPAQUE(value) __asm__ volatile("" : IN_REGISTER(value))
#else
#define OPAQUE(value) __asm__ volatile("" : "+m"(value))
#endif

/* Each item does PEAK_PRODUCTS, in enough separate sums to hide the instructions' latency. */
FUNCTION void peak(const void *job, int begin, int end) {
    enum { SUMS = LANES == 16 ? 16 : 12, ROUNDS = PEAK_PRODUCTS / (SUMS * 4 * LANES) };
    vi weights = {0}, four = {0};
    Sum4 sums[SUMS];
    UNROLL for (int i = 0; i < SUMS; i++) sums[i] = start4(0);
    for (int64_t round = (int64_t)begin * ROUNDS; round < (int64_t)end * ROUNDS; round++)
        UNROLL for (int i = 0; i < SUMS; i++) {
            OPAQUE(four);
            sums[i] = dot4(sums[i], weights, four);
            OPAQUE(weights);
        }
    UNROLL for (int i = 0; i < SUMS; i++) {
        vi total = finish4(sums[i], 0);
        OPAQUE(total);
    }
}
