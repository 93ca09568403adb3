/* Checks a kernel against the portable one, step by step, on shapes drawn from a seed.
 * The engine does so before it uses a kernel, and the tests under emulators and sanitizers. */
#include "kernels.h"
#include <stdlib.h>

enum { MAX_BUFFERS = 24 };

typedef struct {
    uint32_t random;
    int count;
    void *buffers[MAX_BUFFERS];
} Trial;

static int draw(Trial *trial, int low, int high) {
    trial->random = trial->random * 1664525u + 1013904223u;
    return low + (int)((trial->random >> 8) % (uint32_t)(high - low + 1));
}

/* Sizes are exact, so that a sanitizer sees any overrun. */
static void *zeros(Trial *trial, size_t bytes) {
    void *buffer = calloc(1, bytes);
    if (!buffer) abort();
    return trial->buffers[trial->count++] = buffer;
}

static float *noise(Trial *trial, size_t count) {
    float *values = zeros(trial, count * sizeof(float));
    for (size_t i = 0; i < count; i++) values[i] = draw(trial, -1000, 1000) / 997.0f;
    return values;
}

typedef struct {
    float *values;
    size_t count;
} Result;

static Result try_matmul(Trial *trial, const Kernel *kernel, int bits) {
    const int rows = draw(trial, 1, 50), tokens = draw(trial, 1, 19);
    const int cols = BLOCK * (draw(trial, 0, 5) ? draw(trial, 1, 5) : draw(trial, 30, 36)); /* Past a chunk. */
    const int padded = tiles_of(rows) * TILE, gated = draw(trial, UNGATED, GELU);
    uint8_t *matrix = zeros(trial, tiles_of(rows) * (cols / BLOCK) * block_bytes(bits));
    float *importance = noise(trial, cols);
    for (int i = 0; i < cols; i++) importance[i] += 1.5f;
    specllm_quantise(kernel, noise(trial, rows * cols), importance, rows, cols, bits, matrix);
    Op ops[2] = {{.kind = PREPARE, .bits = bits, .cols = cols, .gated = gated, .epsilon = 1e-5f}};
    ops[0].in = noise(trial, tokens * cols * (gated ? 2 : 1));
    ops[0].norm = noise(trial, cols);
    ops[0].out = noise(trial, tokens * cols);
    ops[0].quantised = zeros(trial, tokens * (cols / BLOCK) * sizeof(Activations));
    ops[1] = (Op){.kind = MATMUL, .bits = bits, .rows = rows, .cols = cols, .scale = 0.5f,
                  .in = ops[0].out, .quantised = ops[0].quantised, .matrix = matrix};
    if (bits == 4 && draw(trial, 0, 1)) {
        half *shifts = zeros(trial, padded * (cols / BLOCK) * sizeof(half));
        for (int i = 0; i < padded * (cols / BLOCK); i++) /* Of either sign, and under 1/8. */
            shifts[i] = (half)(draw(trial, 0x2000, 0x2fff) | (i & 1) << 15);
        ops[1].shifts = shifts;
        ops[0].block_sums = ops[1].block_sums = zeros(trial, tokens * (cols / BLOCK) * sizeof(float));
    }
    ops[1].accumulate = draw(trial, 0, 1);
    ops[1].cap = draw(trial, 0, 3) ? 0 : 3.0f;
    ops[1].bias = noise(trial, padded);
    ops[1].out = noise(trial, tokens * padded);
    specllm_run(kernel, ops, 2, &(Pass){.tokens = tokens, .outputs = tokens});
    return (Result){ops[1].out, tokens * padded};
}

/* Two passes, so that the second reads across a page's edge what the first stored. */
static Result try_attention(Trial *trial, const Kernel *kernel) {
    const int size = draw(trial, 0, 9) ? 16 * draw(trial, 1, 5) : MAX_HEAD, kv_heads = draw(trial, 1, 2);
    const int heads = kv_heads * draw(trial, 1, 5), gated = draw(trial, 0, 1), forgets = draw(trial, 0, 1);
    Sequence *sequence = zeros(trial, sizeof(Sequence) + 2 * sizeof *sequence->pages);
    for (int i = 0; i < 2; i++)
        sequence->pages[i][forgets] = zeros(trial, kv_heads * 2 * PAGE * size * sizeof(half));
    const Sequence *sequences[MAX_WIDTH];
    int32_t positions[MAX_WIDTH];
    Pass pass = {.positions = positions, .sequences = sequences, .rotation_size = size + 1};
    pass.rotations = noise(trial, 2 * PAGE * (size + 1));
    Op ops[2] = {{.kind = STORE, .heads = heads, .kv_heads = kv_heads, .head_size = size, .gated = gated,
                  .forgets = forgets, .scale = 1.2f / sqrtf(size), .epsilon = 1e-5f}};
    ops[0].pairs = size / 8 * draw(trial, 0, 4);
    ops[0].tempered = draw(trial, 0, 1);
    ops[0].norm = ops[0].key_norm = draw(trial, 0, 1) ? noise(trial, size) : NULL;
    ops[0].value_norm = draw(trial, 0, 1) ? ops[0].norm : NULL;
    ops[0].window = draw(trial, 0, 1) ? draw(trial, 1, 70) : 0;
    for (int round = 0, position = 0; round < 2; round++) {
        pass.tokens = round ? draw(trial, 1, 23) : draw(trial, 50, MAX_WIDTH);
        for (int t = 0; t < pass.tokens; t++) positions[t] = position++, sequences[t] = sequence;
        ops[0].in = noise(trial, pass.tokens * (heads * (1 + gated) + 2 * kv_heads) * size);
        ops[0].out = noise(trial, pass.tokens * heads * size);
        ops[1] = ops[0];
        ops[1].kind = ATTEND;
        specllm_run(kernel, ops, 2, &pass);
    }
    return (Result){ops[1].out, pass.tokens * heads * size};
}

/* Two passes, so that the second replays what the first journalled. Its result is normalised. */
static Result try_delta(Trial *trial, const Kernel *kernel) {
    enum { TOKENS = 4 };
    const int size = 16 * draw(trial, 1, MAX_DELTA / 16), values = 64 * draw(trial, 1, 2);
    const int kv_heads = draw(trial, 1, 2), heads = kv_heads * draw(trial, 1, 2);
    const int row = 2 * kv_heads * size + heads * values, channels = 2 * size + values;
    Op ops[2] = {{.kind = DELTA, .heads = heads, .kv_heads = kv_heads, .head_size = size,
                  .value_size = values, .tiled = draw(trial, 0, 1), .epsilon = 1e-3f}};
    float *decays = noise(trial, heads), *journal[2 * TOKENS] = {0};
    for (int i = 0; i < heads; i++) decays[i] += 1.1f;
    for (int i = 0; i < TOKENS; i++) journal[i] = zeros(trial, heads * (channels + 2) * sizeof(float));
    ops[0].decays = decays;
    ops[0].bias = noise(trial, heads);
    ops[0].taps = noise(trial, TAPS * row);
    ops[0].norm = noise(trial, values);
    ops[0].in = noise(trial, TOKENS * row);
    ops[0].rates = noise(trial, TOKENS * 2 * heads);
    ops[0].factor = noise(trial, TOKENS * heads * values);
    ops[0].out = noise(trial, TOKENS * heads * values);
    ops[1] = (Op){.kind = NORMALISE, .rows = heads, .cols = values, .accumulate = 1, .scale = 0.5f,
                  .epsilon = 1e-3f, .in = ops[0].out, .norm = ops[0].norm};
    ops[1].out = noise(trial, TOKENS * heads * values);
    float *state = zeros(trial, heads * (size * values + (TAPS - 1) * channels) * sizeof(float));
    Sequence sequence = {.from = state, .to = state, .saved = 1, .journal = journal};
    const Sequence *sequences[TOKENS] = {&sequence, &sequence, &sequence, &sequence};
    const Pass pass = {.tokens = TOKENS, .sequences = sequences};
    specllm_run(kernel, ops, 1, &pass);
    sequence.replayed = TOKENS - 1, sequence.saved = TOKENS, sequence.journal = journal + 1;
    specllm_run(kernel, ops, 2, &pass);
    return (Result){ops[1].out, TOKENS * heads * values};
}

static Result try_encoder(Trial *trial, const Kernel *kernel) {
    const int heads = draw(trial, 1, 3), size = 16 * draw(trial, 1, 3), tokens = draw(trial, 1, 80);
    int32_t *positions = zeros(trial, tokens * sizeof *positions);
    for (int t = 1; t < tokens; t++) positions[t] = draw(trial, 0, 20) ? positions[t - 1] + 1 : 0;
    Op ops[2] = {{.kind = ATTEND_ALL, .heads = heads, .head_size = size, .scale = 0.5f},
                 {.kind = STANDARDISE, .cols = heads * size, .epsilon = 1e-3f}};
    ops[0].in = noise(trial, tokens * 3 * heads * size);
    ops[0].out = ops[1].out = noise(trial, tokens * heads * size);
    ops[1].norm = noise(trial, heads * size);
    ops[1].bias = noise(trial, heads * size);
    specllm_run_alone(kernel, ops, 2, &(Pass){.tokens = tokens, .positions = positions});
    return (Result){ops[1].out, tokens * heads * size};
}

/* Returns 1 if the kernels agree. They may round differently, where only one fuses a multiply
 * and an add, and so put an activation on the next level: the tolerance allows for that. */
int specllm_check(const Kernel *kernel, uint32_t seed) {
    int agree = 1;
    for (int bits = 1; bits <= 32; bits *= 2) { /* 1 stands for DELTA, 2 for attention, 32 for an encoder. */
        Trial trials[2] = {{.random = seed + bits}, {.random = seed + bits}};
        Result results[2];
        for (int side = 0; side < 2; side++) {
            const Kernel *used = side ? kernel : &kernel_portable;
            results[side] = bits == 1   ? try_delta(&trials[side], used)
                            : bits == 2 ? try_attention(&trials[side], used)
                            : bits > 16 ? try_encoder(&trials[side], used)
                                        : try_matmul(&trials[side], used, bits);
        }
        const float tolerance = bits == 4 || bits == 8 ? 1e-2f : 1e-3f;
        for (size_t i = 0; i < results[0].count; i++)
            agree &= fabsf(results[0].values[i] - results[1].values[i]) <= tolerance;
        for (int side = 0; side < 2; side++)
            while (trials[side].count) free(trials[side].buffers[--trials[side].count]);
    }
    return agree;
}
