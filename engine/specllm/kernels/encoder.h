/* The steps that only an encoder has. It keeps no cache, and a token sees its whole sequence. */
#pragma once

/* Centres and scales each token's row, in place. */
FUNCTION void standardise(const void *job, int begin, int end) {
    const Op *op = ((const Step *)job)->op;
    for (int t = begin; t < end; t++) {
        float *row = op->out + (size_t)t * op->cols;
        vf sums = {0};
        for (int i = 0; i < op->cols; i += LANES) sums += load(row + i);
        const float mean = total(sums) / op->cols;
        for (int i = 0; i < op->cols; i += LANES) store(row + i, load(row + i) - mean);
        rms_norm(row, row, op->norm, op->cols, op->epsilon);
        for (int i = 0; i < op->cols; i += LANES) store(row + i, load(row + i) + load(op->bias + i));
    }
}

/* A row holds queries, keys and values. A sequence begins wherever the position is 0. */
FUNCTION void attend_all(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    const int32_t *positions = step->pass->positions;
    const size_t size = op->head_size, width = op->heads * size, stride = 3 * width;
    float scores[MAX_ENCODED];
    for (int t = begin; t < end; t++) {
        int first = t - positions[t], count = positions[t] + 1;
        while (first + count < step->pass->tokens && positions[first + count]) count++;
        for (size_t head = 0; head < width; head += size) {
            const float *query = op->in + t * stride + head;
            const float *keys = op->in + first * stride + width + head, *values = keys + width;
            float peak = -INFINITY;
            for (int k = 0; k < count; k++) {
                vf products = {0};
                for (size_t i = 0; i < size; i += LANES)
                    products = madd(load(query + i), load(keys + k * stride + i), products);
                scores[k] = total(products) * op->scale;
                peak = scores[k] > peak ? scores[k] : peak;
            }
            for (int k = count; k % LANES; k++) scores[k] = peak - 100; /* Which counts as 0. */
            vf sums = {0};
            for (int k = 0; k < count; k += LANES) {
                const vf weights = exponential(load(scores + k) - peak);
                store(scores + k, weights);
                sums += weights;
            }
            const float factor = 1.0f / total(sums);
            for (size_t i = 0; i < size; i += LANES) {
                vf mixed = {0};
                for (int k = 0; k < count; k++) mixed = madd(splat(scores[k]), load(values + k * stride + i), mixed);
                store(op->out + t * width + head + i, mixed * factor);
            }
        }
    }
}
