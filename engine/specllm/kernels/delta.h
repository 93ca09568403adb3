/* DELTA: a Gated DeltaNet layer. In place of past keys and values, each head keeps one matrix that
 * maps keys to values. A token fades it, corrects what it gives for the token's key, and reads it.
 *
 *   in       [tokens][queries and keys of the kv_heads, values of the heads]
 *   rates    [tokens][how much each head corrects, how much it fades], before their activations
 *   factor   [tokens][heads x value_size], the gate of the result
 *   taps     [TAPS][as a row of `in`], oldest first
 *   decays, bias  [heads]
 *
 * A head's inputs are its query, key and value, and its two rates. Its state is the matrix, in
 * strips of columns, and then the last TAPS - 1 tokens' queries, keys and values.
 * Tokens are always taken one by one, so the result cannot depend on the width of a pass. */
#pragma once

enum {
    COLUMN_VECTORS = 4,
    COLUMNS = COLUMN_VECTORS * LANES,
    MAX_CHANNELS = 3 * MAX_DELTA,
    MAX_STATE = MAX_DELTA * MAX_DELTA + (TAPS - 1) * MAX_CHANNELS,
};

typedef struct {
    int index, row;
    int starts[3], sizes[3]; /* Of its query, key and value in a row of `in`. */
    int channels;            /* Their sizes together. */
} DeltaHead;

INLINE DeltaHead delta_head(const Op *op, int index) {
    const int size = op->head_size, keys = op->kv_heads * size;
    const int own = op->tiled ? index % op->kv_heads : index / (op->heads / op->kv_heads);
    return (DeltaHead){index, 2 * keys + op->heads * op->value_size,
                       {own * size, keys + own * size, 2 * keys + index * op->value_size},
                       {size, size, op->value_size}, 2 * size + op->value_size};
}

INLINE void gather(const Op *op, const DeltaHead *head, int token, float *inputs) {
    for (int part = 0; part < 3; inputs += head->sizes[part++])
        memcpy(inputs, op->in + (size_t)token * head->row + head->starts[part], head->sizes[part] * sizeof(float));
    for (int i = 0; i < 2; i++) inputs[i] = op->rates[(2 * token + i) * op->heads + head->index];
}

/* Mixes each channel with its past, and moves that past on by one token. */
INLINE void convolve(const Op *op, const DeltaHead *head, const float *inputs, const float *past,
                     float *next, float *mixed) {
    for (int part = 0, at = 0; part < 3; part++)
        for (int i = 0; i < head->sizes[part]; i += LANES, at += LANES) {
            vf sum = {0};
            UNROLL for (int tap = 0; tap < TAPS; tap++) {
                vf x = load(tap < TAPS - 1 ? past + tap * head->channels + at : inputs + at);
                sum = madd(x, load(op->taps + tap * head->row + head->starts[part] + i), sum);
                if (tap) store(next + (tap - 1) * head->channels + at, x);
            }
            store(mixed + at, gated_by(sum, sum));
        }
}

INLINE void set_length(float *values, int size, float length) {
    const float factor = length / sqrtf(sum_of_squares(values, size) + 1e-6f);
    for (int i = 0; i < size; i += LANES) store(values + i, load(values + i) * factor);
}

/* Updates one strip, and replaces its part of the token's value with what the query reads. */
INLINE void update_strip(const float *from, float *to, const float *query, const float *key, int size,
                         float *value, float rate, float fade) {
    vf errors[COLUMN_VECTORS] = {{0}}, read[COLUMN_VECTORS] = {{0}};
    for (int k = 0; k < size; k++)
        UNROLL for (int v = 0; v < COLUMN_VECTORS; v++) {
            const float *row = from + k * COLUMNS + v * LANES;
            if (v * LANES % 16 == 0) __builtin_prefetch(row + 1024, 0, 2);
            errors[v] = madd(splat(key[k]), load(row), errors[v]);
        }
    UNROLL for (int v = 0; v < COLUMN_VECTORS; v++)
        errors[v] = (load(value + v * LANES) - errors[v] * fade) * rate;
    for (int k = 0; k < size; k++)
        UNROLL for (int v = 0; v < COLUMN_VECTORS; v++) {
            vf cell = madd(splat(key[k]), errors[v], load(from + k * COLUMNS + v * LANES) * fade);
            store(to + k * COLUMNS + v * LANES, cell);
            read[v] = madd(splat(query[k]), cell, read[v]);
        }
    UNROLL for (int v = 0; v < COLUMN_VECTORS; v++) store(value + v * LANES, read[v]);
}

/* Takes one token from the state `from` to `to`, which may be the same. `out` may be null. */
FUNCTION void advance(const Op *op, const DeltaHead *head, const float *inputs, const float *from,
                      float *to, const float *gate, float *out) {
    const int size = op->head_size, cells = size * op->value_size;
    _Alignas(64) float query[MAX_CHANNELS];
    float *key = query + size, *value = key + size;
    convolve(op, head, inputs, from + cells, to + cells, query);
    set_length(query, size, 1.0f / sqrtf(size));
    set_length(key, size, 1.0f);
    const float rate = 1.0f / (1.0f + expf(-inputs[head->channels]));
    const float step = inputs[head->channels + 1] + op->bias[head->index];
    const float softplus = step > 20 ? step : log1pf(expf(step));
    const float fade = exponential(splat(-op->decays[head->index] * softplus))[0];
    for (int column = 0; column < op->value_size; column += COLUMNS)
        update_strip(from + column * size, to + column * size, query, key, size, value + column, rate, fade);
    if (!out) return;
    rms_norm(value, value, op->norm, op->value_size, op->epsilon);
    for (int i = 0; i < op->value_size; i += LANES)
        store(out + i, load(value + i) * gated_by(load(gate + i), load(gate + i)));
}

FUNCTION void delta(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    _Alignas(64) float unsaved[MAX_STATE], fresh[MAX_CHANNELS + 2];
    for (int item = begin; item < end; item++) {
        const Span span = step->spans[item / op->heads];
        const Sequence *sequence = step->pass->sequences[span.first];
        const DeltaHead head = delta_head(op, item % op->heads);
        const size_t slot = op->slot + head.index, inputs_at = slot * (head.channels + 2);
        const size_t state_at = slot * (op->head_size * op->value_size + (TAPS - 1) * head.channels);
        const float *from = sequence->from + state_at;
        for (size_t i = 0; i < sequence->replayed + span.count; i++) {
            float *inputs = sequence->journal[i] ? sequence->journal[i] + inputs_at : fresh;
            float *to = i < sequence->saved ? sequence->to + state_at : unsaved;
            if (i < sequence->replayed) advance(op, &head, inputs, from, to, NULL, NULL);
            else {
                const int token = span.first + (int)(i - sequence->replayed);
                const size_t at = ((size_t)token * op->heads + head.index) * op->value_size;
                gather(op, &head, token, inputs);
                advance(op, &head, inputs, from, to, op->factor + at, op->out + at);
            }
            from = to;
        }
    }
}
