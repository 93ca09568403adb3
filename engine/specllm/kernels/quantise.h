/* Weights to tiles. Every lane works on its own row, so each CPU writes the same bytes. */
#pragma once

INLINE vf levels(vf scaled, int bits) {
    return nearest(bits == 4 ? clamp(scaled, -8.0f, 7.0f) : clamp(scaled, -127.0f, 127.0f));
}

INLINE vf reciprocal(vf value) { return choose(magnitude(value) > 1e-30f, 1.0f / value, splat(0)); }

/* Tries several levels for the largest weight, and keeps the scale with the least squared error.
 * Each column counts by its importance. At 4 bits large weights count more too: least squares
 * would clip them, and a model depends on a few of them far more than on the rest. */
INLINE vf best_scale(const vf *weights, const float *importance, int bits) {
    vf extreme = {0}, best = {0}, least = splat(INFINITY), mean = {0}, care[BLOCK];
    for (int k = 0; k < BLOCK; k++) {
        extreme = choose(magnitude(weights[k]) > magnitude(extreme), weights[k], extreme);
        mean += weights[k] * weights[k] / (float)BLOCK;
    }
    const vf emphasis = bits == 4 ? reciprocal(mean) : splat(0);
    for (int k = 0; k < BLOCK; k++) care[k] = importance[k] * (1.0f + weights[k] * weights[k] * emphasis);
    for (int attempt = 0; attempt < (bits == 4 ? 11 : 6); attempt++) {
        const float level = bits == 4 ? -7.0f - 0.2f * attempt : 127.0f - attempt;
        vf factor = level * reciprocal(extreme), cross = {0}, squares = {0}, error = {0}, q[BLOCK];
        for (int k = 0; k < BLOCK; k++) {
            q[k] = levels(weights[k] * factor, bits);
            cross += care[k] * q[k] * weights[k];
            squares += care[k] * q[k] * q[k];
        }
        half rounded[LANES];
        store_clamped(rounded, cross * reciprocal(squares));
        vf scale = load_halves(rounded);
        for (int k = 0; k < BLOCK; k++) {
            vf miss = weights[k] - q[k] * scale;
            error += care[k] * miss * miss;
        }
        best = choose(error < least, scale, best);
        least = smaller(error, least);
    }
    return best;
}

INLINE void pack(uint8_t *block, int lane, const vf *weights, const float *importance, int bits) {
    if (bits == 16) {
        for (int k = 0; k < BLOCK; k++) store_clamped((half *)block + k * TILE + lane, weights[k]);
        return;
    }
    const vf scale = best_scale(weights, importance, bits), factor = reciprocal(scale);
    vu runs[8] = {{0}};
    for (int k = 0; k < BLOCK; k++) {
        vu q = (vu)nearest_int(levels(weights[k] * factor, bits));
        if (bits == 4) runs[k / 4 % 4] |= (q + 8) << (8 * (k % 4) + 4 * (k / 16));
        else runs[k / 4] |= (q & 0xff) << 8 * (k % 4);
    }
    for (int run = 0; run < bits; run++) memcpy(block + run * RUN + 4 * lane, &runs[run], sizeof(vu));
    store_halves(block + bits * RUN + lane * sizeof(half), scale);
}

FUNCTION void quantise(const void *job, int begin, int end) {
    const Conversion *c = job;
    const size_t blocks = c->cols / BLOCK;
    for (int tile = begin; tile < end; tile++)
        for (size_t b = 0; b < blocks; b++)
            for (int lane = 0; lane < TILE; lane += LANES) {
                vf weights[BLOCK] = {{0}};
                for (int i = 0, row = tile * TILE + lane; i < LANES && row < c->rows; i++, row++)
                    for (int k = 0; k < BLOCK; k++)
                        weights[k][i] = c->weights[(size_t)row * c->cols + b * BLOCK + k];
                uint8_t *block = c->matrix + (tile * blocks + b) * block_bytes(c->bits);
                pack(block, lane, weights, c->importance + b * BLOCK, c->bits);
            }
}
