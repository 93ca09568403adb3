/* The steps that take one token at a time. PREPARE gates or normalises its activations, then
 * quantises them for a matmul. NORMALISE is for a norm that comes after a matmul. */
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
        const float *in = op->in + t * cols * (op->gated && !op->factor ? 2 : 1);
        const float *factor = op->factor ? op->factor + (size_t)t * op->factor_stride : in + cols;
        float *out = op->out + t * cols;
        if (op->gated)
            for (size_t i = 0; i < cols; i += LANES) {
                /* GELU's usual approximation by tanh is a sigmoid of this cubic. */
                vf x = load(in + i), gate = op->gated == GELU ? x * (1.5957691f + 0.0713548f * x * x) : x;
                store(out + i, gated_by(x, gate) * load(factor + i));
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

/* A token has `rows` runs of `cols` numbers, and each is normalised alone. */
FUNCTION void normalise(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    for (int run = (step->first + begin) * op->rows; run < (step->first + end) * op->rows; run++) {
        const float *in = op->in + (size_t)run * op->cols;
        float *out = op->out + (size_t)run * op->cols;
        const float factor = 1.0f / sqrtf(sum_of_squares(in, op->cols) / op->cols + op->epsilon);
        for (int i = 0; i < op->cols; i += LANES) {
            vf value = load(in + i) * factor * load(op->norm + i);
            store(out + i, (op->accumulate ? load(out + i) + value : value) * op->scale);
        }
    }
}
