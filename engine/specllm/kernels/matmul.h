/* MATMUL: each tile of weights is read from memory once, for all the tokens of the pass. */
#pragma once
#include "tile.h"

enum { CHUNK = 32 }; /* Unpacked blocks that stay in the first-level cache for every group. */

typedef float Sums[TILES * TILE];

INLINE void tile_half(const Op *op, const uint8_t *tile, Sums *sums, int first, int tokens) {
    const half *weights = (const half *)tile;
    for (int t = 0; t < tokens; t += STRIP_ROWS)
        multiply((Product){sums[t], op->in + (size_t)(first + t) * op->cols, weights,
                           weights + PREFETCH_DISTANCE / sizeof(half), TILES * TILE, op->cols, TILE, op->cols},
                 min(STRIP_ROWS, tokens - t));
}

/* One group of tokens streams the weights. */
INLINE void tile_narrow(const Op *op, const uint8_t *weights, Sums *sums, int first, int tokens) {
    const size_t blocks = op->cols / BLOCK;
    const Tile tile = {weights, 0, op->quantised + first * blocks, blocks, blocks,
                       weights + FAR_DISTANCE, block_bytes(op->bits), sums};
    multiply_tiles(&tile, op->bits, tokens, 1);
}

/* Several groups take turns on each chunk. They share out the fetching of the tiles that follow,
 * so that memory stays busy while they work on these. */
INLINE void tiles_wide(const Op *op, const uint8_t *weights, Sums *sums, int first, int tokens, int tiles) {
    const size_t blocks = op->cols / BLOCK, size = block_bytes(op->bits), tile_bytes = blocks * size;
    const int group = tiles == 1 ? GROUP : GROUP_OF_TILES, groups = (tokens + group - 1) / group;
    const int bits = UNPACK_FROM && op->bits == 4 && groups >= UNPACK_FROM ? UNPACKED : op->bits;
    const size_t chunk = bits == UNPACKED ? CHUNK : blocks;
    _Alignas(64) Unpacked unpacked[TILES][CHUNK];
    Tile tile = {.apart = bits == UNPACKED ? sizeof unpacked[0] : tile_bytes, .all_blocks = blocks,
                 .upcoming = weights + tiles * tile_bytes, .stride = (tiles * size - 1) / groups + 1};
    for (size_t b = 0; b < blocks; b += chunk) {
        tile.blocks = min(chunk, blocks - b);
        tile.weights = bits == UNPACKED ? (const uint8_t *)unpacked : weights + b * size;
        for (int i = 0; bits == UNPACKED && i < tiles; i++)
            unpack(unpacked[i], weights + i * tile_bytes + b * size, tile.blocks);
        for (int t = 0, left = groups; left; left--) {
            const int width = (tokens - t + left - 1) / left;
            tile.activations = op->quantised + (first + t) * blocks + b;
            tile.sums = sums + t;
            multiply_tiles(&tile, bits, width, tiles);
            tile.upcoming += tile.blocks * tile.stride;
            t += width;
        }
    }
}

INLINE void add_shifts(const Op *op, int index, Sums *sums, int column, int first, int tokens) {
    const int blocks = op->cols / BLOCK;
    const half *shifts = op->shifts + (size_t)index * blocks * TILE;
    for (int t = 0; t < tokens; t += STRIP_ROWS)
        multiply((Product){sums[t] + column, op->block_sums + (size_t)(first + t) * blocks, shifts,
                           shifts + TILES * blocks * TILE, TILES * TILE, blocks, TILE, blocks},
                 min(STRIP_ROWS, tokens - t));
}

INLINE void write_rows(const Op *op, const float *sums, int token, int row, int count) {
    float *out = op->out + (size_t)token * tiles_of(op->rows) * TILE + row;
    for (int i = 0; i < count; i += LANES) {
        vf value = load(sums + i);
        if (op->bias) value += load(op->bias + row + i);
        value *= op->scale;
        if (op->cap) value = gated_by(splat(2 * op->cap), value * (2 / op->cap)) - op->cap; /* cap tanh(x / cap) */
        store(out + i, op->accumulate ? load(out + i) + value : value);
    }
}

FUNCTION void matmul(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    const int32_t *chosen = op->sparse ? step->pass->tiles : NULL;
    const int first = step->first, tokens = step->pass->tokens - first;
    const int wide = op->bits != 16 && tokens > GROUP;
    const size_t tile_bytes = op->cols / BLOCK * block_bytes(op->bits);
    _Alignas(64) Sums sums[MAX_WIDTH];
    for (int item = begin, tiles; item < end; item += tiles) {
        const int index = chosen ? chosen[item] : item;
        const uint8_t *weights = op->matrix + index * tile_bytes;
        tiles = wide && !chosen && end - item >= TILES ? TILES : 1;
        memset(sums, 0, tokens * sizeof *sums);
        if (op->bits == 16) tile_half(op, weights, sums, first, tokens);
        else if (wide) tiles_wide(op, weights, sums, first, tokens, tiles);
        else tile_narrow(op, weights, sums, first, tokens);
        for (int i = 0; op->shifts && i < tiles; i++) add_shifts(op, index + i, sums, i * TILE, first, tokens);
        for (int t = 0; t < tokens; t++) write_rows(op, sums[t], first + t, index * TILE, tiles * TILE);
    }
}
