/* A thread pool with no barrier.
 *
 * Threads claim items, and the caller waits only for items that were claimed. A worker that
 * another app keeps off its core therefore delays nothing that it has not started.
 */
#include "kernels.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

enum {
    MAX_THREADS = 64,
    SPINS_BEFORE_YIELD = 512,
    LINGER_NS = 1000000, /* Outlasts the Python between two passes; then workers sleep. */
};

static struct {
    _Alignas(64) _Atomic uint64_t range; /* Unclaimed items: begin << 32 | end. */
    Work *work;
    const void *job;
    _Alignas(64) atomic_int finished;
    _Alignas(64) atomic_int threads, sleepers;
    int started;
} pool = {.threads = 1};

static pthread_mutex_t owner = PTHREAD_MUTEX_INITIALIZER, bed = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t work_posted = PTHREAD_COND_INITIALIZER, resized = PTHREAD_COND_INITIALIZER;

static int64_t now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void relax(unsigned spins) {
    if (spins % SPINS_BEFORE_YIELD == 0) sched_yield();
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static int unclaimed(uint64_t range) { return (int)((uint32_t)range - (uint32_t)(range >> 32)); }

/* Claims shrink as the job runs out: long runs of memory first, and an even finish. */
static int claim_and_work(void) {
    uint64_t range = pool.range;
    while (unclaimed(range)) {
        int begin = range >> 32, count = max(1, unclaimed(range) / (2 * pool.threads));
        if (atomic_compare_exchange_weak(&pool.range, &range, range + ((uint64_t)count << 32))) {
            pool.work(pool.job, begin, begin + count);
            pool.finished += count;
            return 1;
        }
    }
    return 0;
}

static void sleep_until_needed(int index) {
    pthread_mutex_lock(&bed);
    while (index >= pool.threads) pthread_cond_wait(&resized, &bed);
    pool.sleepers++;
    if (!unclaimed(pool.range)) pthread_cond_wait(&work_posted, &bed);
    pool.sleepers--;
    pthread_mutex_unlock(&bed);
}

static void *worker(void *argument) {
    int index = (int)(intptr_t)argument;
    for (;;) {
        sleep_until_needed(index);
        int64_t idle_since = 0;
        for (unsigned spins = 1; index < pool.threads; spins++) {
            if (claim_and_work()) {
                idle_since = spins = 0;
                continue;
            }
            relax(spins);
            if (spins % SPINS_BEFORE_YIELD) continue;
            if (!idle_since) idle_since = now_ns();
            else if (now_ns() - idle_since > LINGER_NS) break;
        }
    }
    return NULL;
}

static void wake(pthread_cond_t *condition) {
    pthread_mutex_lock(&bed);
    pthread_cond_broadcast(condition);
    pthread_mutex_unlock(&bed);
}

void pool_lock(void) { pthread_mutex_lock(&owner); }
void pool_unlock(void) { pthread_mutex_unlock(&owner); }

/* The caller holds the lock, here and in pool_run. */
void pool_resize(int threads) {
    pool.threads = max(1, min(threads, MAX_THREADS));
    for (pthread_t thread; pool.started + 1 < pool.threads; pool.started++) {
        if (pthread_create(&thread, NULL, worker, (void *)(intptr_t)(pool.started + 1))) break;
        pthread_detach(thread);
    }
    wake(&resized);
}

void pool_run(Work *work, const void *job, int items) {
    if (items <= 1 || pool.threads == 1) {
        work(job, 0, items);
        return;
    }
    pool.work = work;
    pool.job = job;
    pool.finished = 0;
    pool.range = (uint32_t)items;
    if (pool.sleepers) wake(&work_posted);
    while (claim_and_work()) {}
    for (unsigned spins = 1; pool.finished < items; spins++) relax(spins);
}
