/* The inner loops of MATMUL: a few tiles of weights against a few tokens, held in registers.
 * Every output adds up its blocks in order, and a block's dot product is an exact integer, so
 * neither the shape of these loops nor the form of the weights changes a result. */
#pragma once

#ifndef TILES
#define TILES 1
#define GROUP_OF_TILES GROUP
#endif
#ifndef UNPACK_FROM
#define UNPACK_FROM 0
#endif

enum { NEAR_DISTANCE = 1024, PREFETCH_DISTANCE = 3072, FAR_DISTANCE = 8192 }; /* Bytes ahead. */
enum { VECTORS = TILE / LANES, RUN = 4 * TILE, MOST_VECTORS = TILES * VECTORS, UNPACKED = 5 };

/* A block of 4-bit weights with a byte for each, and its scales as floats. It passes for UNPACKED
 * bits. Unpacking once pays where many groups of tokens use the block. */
typedef struct {
    uint8_t runs[8][RUN];
    float scales[TILE];
} Unpacked;

typedef struct {
    const uint8_t *weights;
    size_t apart; /* Bytes from one tile's blocks to the next one's. */
    const Activations *activations;
    size_t blocks, all_blocks; /* To compute now, and in one token's activations. */
    const uint8_t *upcoming;   /* Fetched meanwhile, `stride` bytes for each block. */
    size_t stride;
    float (*sums)[TILES * TILE]; /* For each token. They are added to. */
} Tile;

/* Where vector `v` of a block's run starts. */
INLINE const uint8_t *vector_at(const Tile *tile, const uint8_t *block, int v, size_t lane_bytes) {
    return block + v / VECTORS * tile->apart + v % VECTORS * LANES * lane_bytes;
}

/* Columns 4 * run to 4 * run + 3, for runs 0 to 7. */
INLINE vi weights_of(const Tile *tile, const uint8_t *block, const int bits, const int run, const int v) {
    const uint8_t *start = vector_at(tile, block, v, 4);
    if (bits == 8) return load8(start + run * RUN);
    if (bits == UNPACKED) return load_bytes(start + run * RUN);
    return (vi)((vu)load_bytes(start + run % 4 * RUN) >> run / 4 * 4) & 0x0f0f0f0f;
}

INLINE void dots_by_token(vi dots[][MOST_VECTORS], const Tile *tile, const uint8_t *block,
                          const Activations *a, const int bits, const int first, const int width,
                          const int vectors) {
    const size_t next = tile->all_blocks;
    Sum4 sums[GROUP][MOST_VECTORS];
    UNROLL for (int t = first; t < width; t++)
        UNROLL for (int v = 0; v < vectors; v++) {
            if (bits == 8) dots[t][v] = start8(a[t * next].offset);
            else sums[t][v] = start4(a[t * next].offset);
        }
    UNROLL for (int step = 0; step < 8; step++) {
        const int run = bits == 4 ? step / 2 + step % 2 * 4 : step; /* Both nibbles of one load. */
        vi weights[MOST_VECTORS];
        UNROLL for (int v = 0; v < vectors; v++) weights[v] = weights_of(tile, block, bits, run, v);
        UNROLL for (int t = first; t < width; t++) {
            const vi four = broadcast(a[t * next].q + 4 * run);
            UNROLL for (int v = 0; v < vectors; v++) {
                if (bits == 8) dots[t][v] = dot8(dots[t][v], weights[v], four);
                else sums[t][v] = dot4(sums[t][v], weights[v], four);
            }
        }
    }
    if (bits != 8)
        UNROLL for (int t = first; t < width; t++)
            UNROLL for (int v = 0; v < vectors; v++) dots[t][v] = finish4(sums[t][v], a[t * next].offset);
}

#ifdef TWO_TOKENS
/* For an instruction that multiplies two tokens by two rows, eight columns at a time. */
INLINE void dots_by_pair(vi dots[][MOST_VECTORS], const Tile *tile, const uint8_t *block,
                         const Activations *a, const int bits, const int width, const int vectors) {
    const size_t next = tile->all_blocks;
    UNROLL for (int v = 0; v < vectors; v++) {
        SumPair sums[GROUP / 2];
        UNROLL for (int t = 0; t < width; t += 2)
            sums[t / 2] = bits == 8 ? start_pair(0, 0) : start_pair(a[t * next].offset, a[(t + 1) * next].offset);
        UNROLL for (int run = 0; run < 8; run += 2) {
            const vi left = weights_of(tile, block, bits, run, v), right = weights_of(tile, block, bits, run + 1, v);
            UNROLL for (int t = 0; t < width; t += 2)
                sums[t / 2] = dot_pair(sums[t / 2], left, right, a[t * next].q + 4 * run, a[(t + 1) * next].q + 4 * run);
        }
        UNROLL for (int t = 0; t < width; t += 2) finish_pair(sums[t / 2], &dots[t][v], &dots[t + 1][v]);
    }
}
#endif

INLINE void tiles_of_shape(const Tile *given, const int bits, const int width, const int vectors) {
    const Tile tile = *given;
    const uint8_t *block = tile.weights, *upcoming = tile.upcoming;
    const Activations *a = tile.activations;
    const size_t size = bits == UNPACKED ? sizeof(Unpacked) : block_bytes(bits);
    vf sums[GROUP][MOST_VECTORS];
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < vectors; v++) sums[t][v] = load(tile.sums[t] + v * LANES);
    for (size_t b = 0; b < tile.blocks; b++, a++, block += size, upcoming += tile.stride) {
        /* The first-level cache can await only a few lines. One token has nothing else to do, but
         * several would stall, so they fetch from memory into the second level. */
        if (width > 1)
            for (size_t line = 0; line < tile.stride; line += 64) __builtin_prefetch(upcoming + line, 0, 1);
        if (bits != UNPACKED && vectors == VECTORS)
            UNROLL for (size_t line = 0; line < size; line += 64)
                __builtin_prefetch(block + (width == 1 ? PREFETCH_DISTANCE : NEAR_DISTANCE) + line);
        vi dots[GROUP][MOST_VECTORS];
#ifdef TWO_TOKENS
        dots_by_pair(dots, &tile, block, a, bits, width / 2 * 2, vectors);
        dots_by_token(dots, &tile, block, a, bits, width / 2 * 2, width, vectors);
#else
        dots_by_token(dots, &tile, block, a, bits, 0, width, vectors);
#endif
        UNROLL for (int v = 0; v < vectors; v++) {
            const vf scales = bits == UNPACKED
                                  ? load((const float *)vector_at(&tile, block + 8 * RUN, v, sizeof(float)))
                                  : load_halves(vector_at(&tile, block + bits * RUN, v, sizeof(half)));
            UNROLL for (int t = 0; t < width; t++)
                sums[t][v] = madd(to_float(dots[t][v]), scales * a[t * tile.all_blocks].scale, sums[t][v]);
        }
    }
    UNROLL for (int t = 0; t < width; t++)
        UNROLL for (int v = 0; v < vectors; v++) store(tile.sums[t] + v * LANES, sums[t][v]);
}

#define WIDTH_CASE(w)                                                                           \
    case w:                                                                                     \
        if (w <= GROUP && tiles == 1) tiles_of_shape(tile, bits, w, VECTORS);                   \
        else if (w <= GROUP_OF_TILES && TILES > 1) tiles_of_shape(tile, bits, w, MOST_VECTORS); \
        break;

INLINE void tiles_of_bits(const Tile *tile, const int bits, int width, int tiles) {
    switch (width) {
        WIDTH_CASE(1) WIDTH_CASE(2) WIDTH_CASE(3) WIDTH_CASE(4)
        WIDTH_CASE(5) WIDTH_CASE(6) WIDTH_CASE(7) WIDTH_CASE(8)
    }
}

FUNCTION __attribute__((noinline)) void multiply_tiles(const Tile *tile, int bits, int width, int tiles) {
    if (bits == 4) tiles_of_bits(tile, 4, width, tiles);
    else if (bits == 8) tiles_of_bits(tile, 8, width, tiles);
    else if (UNPACK_FROM) tiles_of_bits(tile, UNPACKED, width, tiles);
}

INLINE void unpack(Unpacked *to, const uint8_t *block, size_t blocks) {
    const Tile alone = {0};
    for (; blocks; blocks--, to++, block += block_bytes(4))
        UNROLL for (int v = 0; v < VECTORS; v++) {
            UNROLL for (int run = 0; run < 8; run++) {
                const vi weights = weights_of(&alone, block, 4, run, v);
                memcpy(to->runs[run] + v * sizeof weights, &weights, sizeof weights);
            }
            store(to->scales + v * LANES, load_halves(vector_at(&alone, block + 4 * RUN, v, sizeof(half))));
        }
}
