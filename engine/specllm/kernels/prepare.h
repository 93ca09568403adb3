/* PREPARE: gate or normalise each token's activations, then quantise them for a matmul. */
#pragma once

INLINE void quantise_block(Activations *to, const float *from, int bits) {
    vf peaks = {0};
    UNROLL for (int i = 0; i < BLOCK; i += LANES) peaks = larger(peaks, magnitude(load(from + i)));
    float peak = largest(peaks), factor = peak > 1e-30f ? 127.0f / peak : 0.0f;
    vi rounded[BLOCK / LANES], sums = {0};
    UNROLL for (int i = 0; i < BLOCK / LANES; i++) {
        rounded[i] = nearest_int(clamp(load(from + i * LANES) * factor, -127.0f, 127.0f));
        sums += rounded[i];
    }
    /* Compilers turn this loop into packing instructions, but a vector's conversion into scalars. */
    int32_t levels[BLOCK];
    memcpy(levels, rounded, sizeof levels);
    _Pragma("GCC unroll 1") for (int i = 0; i < BLOCK; i++) to->q[i] = (int8_t)levels[i];
    to->scale = peak / 127.0f;
    to->offset = (int32_t)total(to_float(sums)) * (bits == 4 ? -8 : -128);
}

FUNCTION void prepare(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    const size_t cols = op->cols;
    for (int t = step->first + begin; t < step->first + end; t++) {
        const float *in = op->in + t * cols * (op->gated ? 2 : 1);
        float *out = op->out + t * cols;
        if (op->gated)
            for (size_t i = 0; i < cols; i += LANES) {
                vf gate = load(in + i);
                store(out + i, gate / (1.0f + exponential(-gate)) * load(in + cols + i));
            }
        else if (op->norm) rms_norm(out, in, op->norm, cols, op->epsilon);
        else if (out != in) memcpy(out, in, cols * sizeof(float));
        if (op->bits == 16) continue;
        for (size_t b = 0; b < cols / BLOCK; b++)
            quantise_block(op->quantised + t * (cols / BLOCK) + b, out + b * BLOCK, op->bits);
        if (!op->block_sums) continue;
        for (size_t b = t * (cols / BLOCK); b < (t + 1) * (cols / BLOCK); b++)
            op->block_sums[b] = op->quantised[b].scale * (float)(op->quantised[b].offset / -8);
    }
}
