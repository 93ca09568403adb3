/* The entry points that Python calls. Most spread their work over the pool. */
#include "kernels.h"

enum { SPAN_ROWS = 32 }; /* Queries that one item of attention aims for. */

static void split_into_spans(Step *step, int longest) {
    const Pass *pass = step->pass;
    Span *span = NULL;
    step->span_count = 0;
    for (int t = step->first; t < pass->tokens; t++) {
        if (!span || span->count == longest || pass->sequences[t] != pass->sequences[t - 1]) {
            span = &step->spans[step->span_count++];
            *span = (Span){t, 0};
        }
        span->count++;
    }
}

static int count_items(Step *step) {
    const Op *op = step->op;
    const Pass *pass = step->pass;
    switch (op->kind) {
    case MATMUL: return op->sparse && pass->tiles ? pass->tile_count : tiles_of(op->rows);
    case STORE: return op->kv_heads;
    case ATTEND:
        split_into_spans(step, max(1, SPAN_ROWS / (op->heads / op->kv_heads)));
        step->parts = op->kv_heads * step->span_count == 1 ? 2 : 1;
        return op->kv_heads * step->span_count * step->parts;
    case DELTA: split_into_spans(step, MAX_WIDTH); return op->heads * step->span_count;
    default: return pass->tokens - step->first;
    }
}

void specllm_run(const Kernel *kernel, const Op *ops, int count, const Pass *pass) {
    Step step = {.pass = pass};
    pool_lock();
    for (step.op = ops; step.op < ops + count; step.op++) {
        step.first = step.op->outputs_only ? pass->tokens - pass->outputs : 0;
        if (step.first < pass->tokens)
            pool_run(kernel->steps[step.op->kind], &step, count_items(&step));
    }
    pool_unlock();
}

/* An encoder's pass. It stays on the caller's thread, so it never waits for the pool. */
void specllm_run_alone(const Kernel *kernel, const Op *ops, int count, const Pass *whole) {
    Pass pass = *whole;
    Step step = {.pass = &pass};
    for (step.op = ops; step.op < ops + count; step.op++) {
        const int width = step.op->kind == MATMUL ? MAX_WIDTH : whole->tokens;
        for (step.first = 0; step.first < whole->tokens; step.first += width) {
            pass.tokens = min(step.first + width, whole->tokens);
            kernel->steps[step.op->kind](&step, 0, count_items(&step));
        }
    }
}

void specllm_set_threads(int threads) {
    pool_lock();
    pool_resize(threads);
    pool_unlock();
}

void specllm_quantise(const Kernel *kernel, const float *weights, const float *importance,
                      int rows, int cols, int bits, uint8_t *matrix) {
    Conversion conversion = {weights, importance, matrix, rows, cols, bits};
    pool_lock();
    pool_run(kernel->quantise, &conversion, tiles_of(rows));
    pool_unlock();
}

static void read_pages(const void *memory, int begin, int end) {
    const volatile uint8_t *bytes = memory;
    for (size_t at = (size_t)begin * 4096; at < (size_t)end * 4096; at += 64) {
        __builtin_prefetch((const uint8_t *)memory + at + 4096);
        (void)bytes[at];
    }
}

/* Touches every cache line, to measure the bandwidth that bounds plain decoding. */
void specllm_read(const uint8_t *memory, size_t size) {
    pool_lock();
    pool_run(read_pages, memory, (int)(size / 4096));
    pool_unlock();
}

/* Does `items` lots of multiply-adds at the peak rate, and returns how many that makes. */
int64_t specllm_peak(const Kernel *kernel, int items) {
    pool_lock();
    pool_run(kernel->peak, NULL, items);
    pool_unlock();
    return (int64_t)items * PEAK_PRODUCTS;
}
