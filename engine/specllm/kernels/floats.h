/* Floating-point routines that several steps share. */
#pragma once

enum { STRIP_ROWS = 4 };

/* e^x, and exactly 0 below -80. */
INLINE vf exponential(vf x) {
    vi negligible = x < -80.0f;
    x = clamp(x, -80.0f, 80.0f);
    vf power = nearest(x * 1.44269504f);
    vf r = madd(power, splat(2.12194440e-4f), madd(power, splat(-0.693359375f), x));
    vf series = splat(1.0f / 720);
    const float terms[] = {1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f, 1.0f, 1.0f};
    UNROLL for (int i = 0; i < 6; i++) series = madd(series, r, splat(terms[i]));
    return (vf)(~negligible & (vi)(series * (vf)((nearest_int(power) + 127) << 23)));
}

INLINE void store_clamped(void *to, vf value) { store_halves(to, clamp(value, -65504.0f, 65504.0f)); }

/* x times the sigmoid of `gate`. */
INLINE vf gated_by(vf x, vf gate) { return x / (1.0f + exponential(-gate)); }

INLINE float sum_of_squares(const float *values, int size) {
    vf squares = {0};
    for (int i = 0; i < size; i += LANES) squares = madd(load(values + i), load(values + i), squares);
    return total(squares);
}

INLINE void rms_norm(float *out, const float *in, const float *weight, int size, float epsilon) {
    float factor = 1.0f / sqrtf(sum_of_squares(in, size) / size + epsilon);
    for (int i = 0; i < size; i += LANES) store(out + i, load(in + i) * factor * load(weight + i));
}

/* c[rows][cols] += a[rows][depth] * b[depth][cols], summed in order of depth. */
typedef struct {
    float *c;
    const float *a;
    const half *b;
    const half *upcoming; /* Shaped like b, and fetched meanwhile. */
    int c_stride, a_stride, cols, depth;
} Product;

INLINE void multiply_strip(const Product *p, int col, const int rows, const int vectors) {
    vf sums[STRIP_ROWS][STRIP];
    UNROLL for (int r = 0; r < rows; r++)
        UNROLL for (int v = 0; v < vectors; v++)
            sums[r][v] = load(p->c + r * p->c_stride + col + v * LANES);
    for (size_t k = 0, at = col; k < (size_t)p->depth; k++, at += p->cols) {
        UNROLL for (int v = 0; v < vectors; v++) {
            if (v * LANES % 32 == 0) __builtin_prefetch(p->upcoming + at + v * LANES, 0, 1);
            vf b = load_halves(p->b + at + v * LANES);
            UNROLL for (int r = 0; r < rows; r++)
                sums[r][v] = madd(splat(p->a[r * p->a_stride + k]), b, sums[r][v]);
        }
    }
    UNROLL for (int r = 0; r < rows; r++)
        UNROLL for (int v = 0; v < vectors; v++)
            store(p->c + r * p->c_stride + col + v * LANES, sums[r][v]);
}

INLINE void multiply_rows(const Product *p, const int rows) {
    int col = 0;
    for (; col + STRIP * LANES <= p->cols; col += STRIP * LANES) multiply_strip(p, col, rows, STRIP);
    for (; col < p->cols; col += LANES) multiply_strip(p, col, rows, 1);
}

FUNCTION void multiply(Product p, int rows) {
    switch (rows) {
    case 1: multiply_rows(&p, 1); break;
    case 2: multiply_rows(&p, 2); break;
    case 3: multiply_rows(&p, 3); break;
    default: multiply_rows(&p, 4);
    }
}
