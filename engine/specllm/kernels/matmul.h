/* MATMUL: each tile of weights is read from memory once, for all the tokens of the pass. */
#pragma once

enum { VECTORS = TILE / LANES, RUN = 4 * TILE, PREFETCH_DISTANCE = 3072 };

/* One tile against one group of tokens. */
typedef struct {
    const uint8_t *weights;
    const Activations *activations;
    size_t blocks;
    const uint8_t *upcoming; /* Fetched meanwhile, `stride` bytes for each block. */
    size_t stride;
    float (*sums)[TILE];
} Tile;

INLINE void block_int4(vi dots[][VECTORS], const uint8_t *w, const Activations *a, size_t blocks,
                       const int width) {
    Sum4 sums[GROUP][VECTORS];
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < VECTORS; v++) sums[t][v] = start4(a[t * blocks].offset);
    UNROLL for (int run = 0; run < 4; run++)
        UNROLL for (int v = 0; v < VECTORS; v++) {
            vi packed = load_bytes(w + run * RUN + v * sizeof(vi));
            vi low = packed & 0x0f0f0f0f, high = (vi)((vu)packed >> 4) & 0x0f0f0f0f;
            UNROLL for (int t = 0; t < width; t++)
                sums[t][v] = dot4(sums[t][v], low, broadcast(a[t * blocks].q + 4 * run));
            UNROLL for (int t = 0; t < width; t++)
                sums[t][v] = dot4(sums[t][v], high, broadcast(a[t * blocks].q + 16 + 4 * run));
        }
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < VECTORS; v++)
            dots[t][v] = finish4(sums[t][v], a[t * blocks].offset);
}

INLINE void block_int8(vi dots[][VECTORS], const uint8_t *w, const Activations *a, size_t blocks,
                       const int width) {
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < VECTORS; v++) dots[t][v] = start8(a[t * blocks].offset);
    UNROLL for (int run = 0; run < 8; run++)
        UNROLL for (int v = 0; v < VECTORS; v++) {
            vi weights = load8(w + run * RUN + v * sizeof(vi));
            UNROLL for (int t = 0; t < width; t++)
                dots[t][v] = dot8(dots[t][v], weights, broadcast(a[t * blocks].q + 4 * run));
        }
}

INLINE void tile_of_width(const Tile *tile, const int bits, const int width) {
    const size_t blocks = tile->blocks, stride = tile->stride;
    const uint8_t *w = tile->weights, *upcoming = tile->upcoming;
    const Activations *a = tile->activations;
    vf sums[GROUP][VECTORS];
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < VECTORS; v++) sums[t][v] = (vf){0};
    for (size_t b = 0; b < blocks; b++, a++, w += block_bytes(bits), upcoming += stride) {
        for (size_t line = 0; line < stride; line += 64) __builtin_prefetch(upcoming + line);
        vi dots[GROUP][VECTORS];
        if (bits == 4) block_int4(dots, w, a, blocks, width);
        else block_int8(dots, w, a, blocks, width);
        UNROLL for (int v = 0; v < VECTORS; v++) {
            vf scales = load_halves(w + bits * RUN + v * LANES * sizeof(half));
            UNROLL for (int t = 0; t < width; t++)
                sums[t][v] = madd(to_float(dots[t][v]), scales * a[t * blocks].scale, sums[t][v]);
        }
    }
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < VECTORS; v++) store(tile->sums[t] + v * LANES, sums[t][v]);
}

#define WIDTH_CASE(w)                                   \
    case w:                                             \
        if (w > GROUP) break;                           \
        if (bits == 4) tile_of_width(tile, 4, w);       \
        else tile_of_width(tile, 8, w);                 \
        break;

FUNCTION __attribute__((noinline)) void tile_quantised(const Tile *tile, int bits, int width) {
    switch (width) {
        WIDTH_CASE(1) WIDTH_CASE(2) WIDTH_CASE(3) WIDTH_CASE(4)
        WIDTH_CASE(5) WIDTH_CASE(6) WIDTH_CASE(7) WIDTH_CASE(8)
    }
}

INLINE void tile_half(const Tile *tile, const float *in, int cols, int width) {
    memset(tile->sums, 0, width * sizeof *tile->sums);
    const half *weights = (const half *)tile->weights;
    multiply((Product){tile->sums[0], in, weights, weights + PREFETCH_DISTANCE / sizeof(half),
                       TILE, cols, TILE, cols},
             width);
}

INLINE void write_tile(const Op *op, const float *sums, int token, int row) {
    float *out = op->out + (size_t)token * tiles_of(op->rows) * TILE + row;
    UNROLL for (int i = 0; i < TILE; i += LANES) {
        vf value = load(sums + i);
        if (op->bias) value += load(op->bias + row + i);
        value *= op->scale;
        store(out + i, op->accumulate ? load(out + i) + value : value);
    }
}

FUNCTION void matmul(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    const int32_t *chosen = op->sparse ? step->pass->tiles : NULL;
    const int tokens = step->pass->tokens, group = op->bits == 16 ? STRIP_ROWS : GROUP;
    const int groups = (tokens - step->first + group - 1) / group;
    const size_t blocks = op->cols / BLOCK, tile_bytes = blocks * block_bytes(op->bits);
    float sums[8][TILE];
    Tile tile = {.blocks = blocks, .sums = sums, .stride = (block_bytes(op->bits) - 1) / groups + 1};
    for (int item = begin; item < end; item++) {
        int index = chosen ? chosen[item] : item;
        tile.weights = op->matrix + index * tile_bytes;
        /* One group streams the weights. Several share out the fetching of the next tile, so
         * that memory stays busy while they work on this one. */
        tile.upcoming = tile.weights + (groups == 1 ? PREFETCH_DISTANCE : tile_bytes);
        for (int t = step->first, left = groups; left; left--) {
            int width = (tokens - t + left - 1) / left;
            tile.activations = op->quantised + t * blocks;
            if (op->bits == 16) tile_half(&tile, op->in + (size_t)t * op->cols, op->cols, width);
            else tile_quantised(&tile, op->bits, width);
            for (int i = 0; i < width; i++) write_tile(op, sums[i], t++, index * TILE);
            tile.upcoming += blocks * tile.stride;
        }
    }
}
