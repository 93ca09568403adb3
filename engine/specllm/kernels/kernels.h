/* Data layouts, and the table of functions that each instruction set fills in.
 *
 * Every output is summed in one fixed order, whatever the width of the pass, the split between
 * threads or the state of the cache. That is what makes speculative and plain logits identical.
 */
#pragma once
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    BLOCK = 32,     /* Weights or activations that share one scale. */
    TILE = 16,      /* Matrix rows that are interleaved. */
    PAGE = 64,      /* Positions in one page of the KV cache. */
    MAX_WIDTH = 64, /* Tokens in one pass. */
    MAX_ENCODED = 512, /* Tokens in one pass of an encoder. */
    MAX_HEAD = 512, /* Size of an attention head; a multiple of 16. */
    MAX_DELTA = 128, /* Size of a delta head's keys (a multiple of 16) and values (of 64). */
    TAPS = 4,        /* Tokens that a delta layer's convolution sees. */
    PEAK_PRODUCTS = 3 << 20, /* Multiply-adds in one item of a measurement of the peak rate. */
};

typedef uint16_t half;

/* A matrix is a row of tiles, and a tile a row of blocks. A block holds its 16 x 32 weights and
 * then 16 half-precision scales. Weights come in runs of 64 bytes: 4 adjacent columns of each
 * row, so that one broadcast of 4 activations feeds every row and no horizontal sum is needed.
 *   8 bits: 8 runs of signed bytes.
 *   4 bits: 4 runs, offset by 8. Low nibbles are columns 0-15, high nibbles columns 16-31.
 *  16 bits: 32 columns of 16 halves, with no scales.
 * A 4-bit matrix may also have shifts, [tile][block][16] halves, each of which is added to its 32
 * weights. Their part of a product is then a small matmul with the sums of the activations. */
static inline size_t block_bytes(int bits) {
    return TILE * BLOCK * bits / 8 + (bits == 16 ? 0 : TILE * sizeof(half));
}

/* One token's activations for one block. */
typedef struct {
    int8_t q[BLOCK];
    float scale;
    int32_t offset; /* Undoes the offset of unsigned weights: -8 or -128 times the sum of q. */
} Activations;

enum { PREPARE, MATMUL, STORE, ATTEND, NORMALISE, DELTA, STANDARDISE, ATTEND_ALL, KINDS };
enum { UNGATED, SILU, GELU };

/* One step of a model, mirrored in graph.py. Buffers hold one row for each token of the pass. */
typedef struct {
    int32_t kind;
    int32_t outputs_only; /* Skip tokens whose logits nobody wants. */
    int32_t bits, rows, cols;
    int32_t gated, accumulate, sparse;
    int32_t heads, kv_heads, head_size, value_size, window;
    int32_t slot;            /* Halves before this layer's in a page; for DELTA, heads in a state. */
    int32_t forgets;         /* The layer is in the second kind of page, of which old ones go. */
    int32_t borrows;         /* A row has only queries, for another layer's keys and values. */
    int32_t rotation, pairs; /* Where its cosines and sines are in a position's row; how many. */
    int32_t tempered;        /* Queries are multiplied by the last number of that row. */
    int32_t tiled;           /* Value heads take the key heads in turn, and not in groups. */
    int32_t factor_stride;
    float scale, epsilon, cap;
    float *in, *out;
    Activations *quantised;
    const uint8_t *matrix;
    const float *bias, *norm, *key_norm, *value_norm;
    const float *factor; /* What a gate is multiplied by. */
    const half *shifts;
    float *block_sums; /* [tokens][cols / BLOCK]. Both are null for a matrix with no shifts. */
    const float *taps, *rates, *decays; /* See delta.h. */
} Op;

/* One sequence's cache, as models/cache/ lays it out for a pass. */
typedef struct {
    /* DELTA starts from a state that is `replayed` tokens old, and takes those again from the
     * journal. It saves the state after `saved` of all its tokens, and journals any later ones. */
    const float *from;
    float *to;
    size_t replayed, saved;
    float *const *journal; /* A row for each replayed and new token; null where none is needed. */
    half *pages[][2];      /* By Op.forgets. A page is [layer][head][K: size x 64, V: 64 x size]. */
} Sequence;

/* What changes from one run of a graph to the next. */
typedef struct {
    int32_t tokens, outputs;
    int32_t tile_count, rotation_size;
    const int32_t *tiles;             /* The tiles that a sparse matmul computes; null for all. */
    const int32_t *positions;         /* [tokens] */
    const Sequence *const *sequences; /* [tokens] */
    const float *rotations;           /* [position][rotation_size] */
} Pass;

/* Consecutive tokens of one sequence, which share the reading of its keys and values. */
typedef struct {
    int first, count;
} Span;

typedef struct {
    const Op *op;
    const Pass *pass;
    int first; /* The first token to compute. */
    int span_count;
    int parts; /* The items that one head's queries in one span are shared between. */
    Span spans[MAX_WIDTH];
} Step;

typedef struct {
    const float *weights;    /* [rows][cols] */
    const float *importance; /* [cols], positive */
    uint8_t *matrix;
    int rows, cols, bits;
} Conversion;

/* Does items [begin, end) of a job. */
typedef void Work(const void *job, int begin, int end);

typedef struct {
    const char *name;
    Work *steps[KINDS]; /* run.c says what the items of each are. */
    Work *quantise; /* The items are tiles of a Conversion. */
    Work *peak;     /* Takes no job. */
} Kernel;

#if defined(__x86_64__) && (__GNUC__ >= 11 || __clang_major__ >= 12)
#define HAVE_AVXVNNI 1
#endif
#if defined(__aarch64__) && defined(__linux__) && (__GNUC__ >= 10 || __clang_major__ >= 16)
#define HAVE_I8MM 1
#endif

extern const Kernel kernel_portable, kernel_ssse3, kernel_avx2, kernel_avxvnni, kernel_avx512,
    kernel_neon, kernel_neon_dot, kernel_neon_i8mm;

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int tiles_of(int rows) { return (rows + TILE - 1) / TILE; }

/* pool.c */
void pool_lock(void);
void pool_unlock(void);
void pool_resize(int threads);
void pool_run(Work *work, const void *job, int items);

/* cpu.c: the kernels that this CPU runs, best first, then null. */
const Kernel *specllm_kernel(int rank);

/* run.c */
void specllm_set_threads(int threads);
void specllm_run(const Kernel *kernel, const Op *ops, int count, const Pass *pass);
void specllm_run_alone(const Kernel *kernel, const Op *ops, int count, const Pass *pass);
void specllm_quantise(const Kernel *kernel, const float *weights, const float *importance,
                      int rows, int cols, int bits, uint8_t *matrix);

/* check.c */
int specllm_check(const Kernel *kernel, uint32_t seed);
