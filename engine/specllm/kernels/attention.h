/* STORE and ATTEND. A token's row holds its queries, then its keys, then its values. In a gated
 * layer each query is followed by the gate of its result. */
#pragma once

enum {
    QUERIES = 32,               /* The most that share one reading of a page. */
    QUERY_ROOM = QUERIES * 256, /* Their numbers in all, which keeps the stack small. */
};

INLINE float *query_of(const Op *op, int token, int head) {
    const int each = 1 + op->gated, row = op->heads * each + (op->borrows ? 0 : 2 * op->kv_heads);
    return op->in + ((size_t)token * row + head * each) * op->head_size;
}

INLINE half *keys_of(const Op *op, const Sequence *sequence, int page, int kv_head) {
    return sequence->pages[page][op->forgets] + op->slot + (size_t)kv_head * 2 * PAGE * op->head_size;
}

INLINE void place(const Op *op, float *head, const float *norm, const float *rotation) {
    const int pairs = op->pairs;
    if (norm) rms_norm(head, head, norm, op->head_size, op->epsilon);
    for (int i = 0; i < pairs; i++) {
        float x = head[i], y = head[pairs + i], cosine = rotation[i], sine = rotation[pairs + i];
        head[i] = x * cosine - y * sine;
        head[pairs + i] = y * cosine + x * sine;
    }
}

/* Normalises and rotates queries and keys, and writes keys and values to the cache. */
FUNCTION void store_keys(const void *job, int begin, int end) {
    const Step *step = job;
    const Op *op = step->op;
    const Pass *pass = step->pass;
    const int size = op->head_size, group = op->heads / op->kv_heads;
    for (int kv = begin; kv < end; kv++)
        for (int t = step->first; t < pass->tokens; t++) {
            const int position = pass->positions[t], slot = position % PAGE;
            const float *rotation = pass->rotations + (size_t)position * pass->rotation_size + op->rotation;
            for (int h = kv * group; h < (kv + 1) * group; h++)
                place(op, query_of(op, t, h), op->norm, rotation);
            if (op->borrows) continue;
            float *key = query_of(op, t, op->heads) + kv * size, *value = key + op->kv_heads * size;
            place(op, key, op->key_norm, rotation);
            if (op->value_norm) rms_norm(value, value, op->value_norm, size, op->epsilon);
            half *keys = keys_of(op, pass->sequences[t], position / PAGE, kv), packed[MAX_HEAD];
            for (int i = 0; i < size; i += LANES) {
                store_clamped(packed + i, load(key + i));
                store_clamped(keys + (PAGE + slot) * size + i, load(value + i));
            }
            for (int i = 0; i < size; i++) keys[i * PAGE + slot] = packed[i];
        }
}

/* A softmax that is carried from page to page. */
typedef struct {
    vf mass;
    float peak;
    int oldest, newest; /* The positions that the query sees. */
} Softmax;

/* Turns one page's scores into weights. An unseen position gets exactly 0, and a page with none
 * seen changes nothing, so a query's result does not depend on the queries beside it. */
INLINE void weigh(Softmax *softmax, float *scores, float *mixed, int size, int page_start) {
    if (softmax->oldest > page_start || softmax->newest < page_start + PAGE - 1)
        for (int i = 0; i < PAGE; i++)
            if (page_start + i < softmax->oldest || page_start + i > softmax->newest)
                scores[i] = -INFINITY;
    vf peaks = splat(softmax->peak);
    UNROLL for (int i = 0; i < PAGE; i += LANES) peaks = larger(peaks, load(scores + i));
    float peak = largest(peaks);
    if (peak > softmax->peak) {
        vf shrink = exponential(splat(softmax->peak - peak));
        for (int i = 0; i < size; i += LANES) store(mixed + i, load(mixed + i) * shrink);
        softmax->mass *= shrink;
        softmax->peak = peak;
    }
    for (int i = 0; i < PAGE; i += LANES) {
        vf weights = exponential(load(scores + i) - peak);
        softmax->mass += weights;
        store(scores + i, weights);
    }
}

/* Queries are numbered token by token, within the heads that share `kv`. */
FUNCTION void attend_queries(const Op *op, const Pass *pass, int kv, int first, int count) {
    const int size = op->head_size, group = op->heads / op->kv_heads;
    _Alignas(64) float queries[QUERY_ROOM], mixed[QUERY_ROOM];
    _Alignas(64) float scores[STRIP_ROWS][PAGE];
    Softmax softmax[QUERIES];
    for (int r = 0; r < count; r++) {
        const int token = (first + r) / group, newest = pass->positions[token];
        const float *query = query_of(op, token, kv * group + (first + r) % group);
        float scale = op->scale;
        if (op->tempered) scale *= pass->rotations[(size_t)(newest + 1) * pass->rotation_size - 1];
        for (int i = 0; i < size; i += LANES) store(queries + r * size + i, load(query + i) * scale);
        softmax[r] = (Softmax){{0}, -1e30f, op->window ? max(0, newest + 1 - op->window) : 0, newest};
    }
    memset(mixed, 0, count * size * sizeof(float));
    const Sequence *sequence = pass->sequences[first / group];
    const int first_page = softmax[0].oldest / PAGE, last_page = softmax[count - 1].newest / PAGE;
    for (int page = first_page; page <= last_page; page++) {
        const half *keys = keys_of(op, sequence, page, kv), *values = keys + PAGE * size;
        const half *next = page < last_page ? keys_of(op, sequence, page + 1, kv)
                                            : keys_of(op, sequence, first_page, kv + 1);
        for (int r = 0; r < count; r += STRIP_ROWS) {
            const int rows = min(STRIP_ROWS, count - r);
            const int seen = min(PAGE, softmax[r + rows - 1].newest + 1 - page * PAGE);
            if (seen <= 0) continue;
            memset(scores, 0, rows * sizeof *scores);
            multiply((Product){scores[0], queries + r * size, keys, r ? next : values, PAGE, size, PAGE, size}, rows);
            for (int i = 0; i < rows; i++)
                weigh(&softmax[r + i], scores[i], mixed + (r + i) * size, size, page * PAGE);
            multiply((Product){mixed + r * size, scores[0], values, r ? next + PAGE * size : next, size, PAGE, size, seen}, rows);
        }
    }
    for (int r = 0; r < count; r++) {
        const int token = (first + r) / group, head = kv * group + (first + r) % group;
        const float factor = 1.0f / total(softmax[r].mass), *gate = query_of(op, token, head) + size;
        float *out = op->out + ((size_t)token * op->heads + head) * size;
        for (int i = 0; i < size; i += LANES) {
            vf value = load(mixed + r * size + i) * factor;
            store(out + i, op->gated ? gated_by(value, load(gate + i)) : value);
        }
    }
}

FUNCTION void attend(const void *job, int begin, int end) {
    const Step *step = job;
    const int group = step->op->heads / step->op->kv_heads, parts = step->parts;
    const int most = min(QUERIES, QUERY_ROOM / step->op->head_size);
    for (int item = begin; item < end; item++) {
        const Span span = step->spans[item / parts % step->span_count];
        const int first = span.first * group, count = span.count * group, part = item % parts;
        const int stop = first + count * (part + 1) / parts;
        for (int query = first + count * part / parts; query < stop; query += most)
            attend_queries(step->op, step->pass, item / parts / step->span_count, query,
                           min(most, stop - query));
    }
}
