/* STORE and ATTEND. A token's row holds its queries, then its keys, then its values. */
#pragma once

enum { QUERIES = 32 }; /* Queries that share one reading of a page. */

INLINE float *head_of(const Op *op, int token, int head) {
    return op->in + ((size_t)token * (op->heads + 2 * op->kv_heads) + head) * op->head_size;
}

INLINE half *keys_of(const Op *op, half *page, int kv_head) {
    return page + ((size_t)op->layer * op->kv_heads + kv_head) * 2 * PAGE * op->head_size;
}

INLINE void place(const Op *op, float *head, const float *norm, const float *rotation) {
    const int pairs = op->head_size / 2;
    if (norm) rms_norm(head, head, norm, op->head_size, op->epsilon);
    if (!op->rotate) return;
    for (int i = 0; i < pairs; i++) {
        float x = head[i], y = head[pairs + i], cosine = rotation[i], sine = rotation[pairs + i];
        head[i] = x * cosine - y * sine;
        head[pairs + i] = y * cosine + x * sine;
    }
}

/* Normalises and rotates queries and keys, and writes keys and values to the cache. */
FUNCTION void store_keys(const void *job, int begin, int end) {
    const Op *op = ((const Step *)job)->op;
    const Pass *pass = ((const Step *)job)->pass;
    const int size = op->head_size, group = op->heads / op->kv_heads;
    for (int kv = begin; kv < end; kv++)
        for (int t = 0; t < pass->tokens; t++) {
            const int position = pass->positions[t], slot = position % PAGE;
            const float *rotation = pass->rotations + (size_t)position * size;
            float *key = head_of(op, t, op->heads + kv), *value = key + op->kv_heads * size;
            for (int h = kv * group; h < (kv + 1) * group; h++)
                place(op, head_of(op, t, h), op->norm, rotation);
            place(op, key, op->key_norm, rotation);
            half *keys = keys_of(op, pass->pages[t][position / PAGE], kv), packed[MAX_HEAD];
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
    _Alignas(64) float queries[QUERIES * MAX_HEAD], mixed[QUERIES * MAX_HEAD];
    _Alignas(64) float scores[STRIP_ROWS][PAGE];
    Softmax softmax[QUERIES];
    for (int r = 0; r < count; r++) {
        const int token = (first + r) / group, newest = pass->positions[token];
        const float *query = head_of(op, token, kv * group + (first + r) % group);
        for (int i = 0; i < size; i += LANES) store(queries + r * size + i, load(query + i) * op->scale);
        softmax[r] = (Softmax){{0}, -1e30f, op->window ? max(0, newest + 1 - op->window) : 0, newest};
    }
    memset(mixed, 0, count * size * sizeof(float));
    half *const *pages = pass->pages[first / group];
    const int first_page = softmax[0].oldest / PAGE, last_page = softmax[count - 1].newest / PAGE;
    for (int page = first_page; page <= last_page; page++) {
        const half *keys = keys_of(op, pages[page], kv), *values = keys + PAGE * size;
        const half *next = page < last_page ? keys_of(op, pages[page + 1], kv)
                                            : keys_of(op, pages[first_page], kv + 1);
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
        const size_t head = (size_t)((first + r) / group) * op->heads + kv * group + (first + r) % group;
        const float factor = 1.0f / total(softmax[r].mass);
        for (int i = 0; i < size; i += LANES)
            store(op->out + head * size + i, load(mixed + r * size + i) * factor);
    }
}

FUNCTION void attend(const void *job, int begin, int end) {
    const Step *step = job;
    const int group = step->op->heads / step->op->kv_heads;
    for (int item = begin; item < end; item++) {
        const Span span = step->spans[item % step->span_count];
        const int stop = (span.first + span.count) * group;
        for (int query = span.first * group; query < stop; query += QUERIES)
            attend_queries(step->op, step->pass, item / step->span_count, query,
                           min(QUERIES, stop - query));
    }
}
