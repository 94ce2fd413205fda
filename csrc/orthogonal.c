#include "orthogonal.h"

#include <float.h>
#include <string.h>

#include "internal/common.h"
#include "internal/query.h"

/* Points are scaled to about 2^400: squares still fit, and the smallest values keep their bits. */
enum { SCALE_EXPONENT = 400 };

typedef struct {
    const double *values;
    size_t dims;
    uint32_t number;
} input_row;

static int compare_values(const input_row *a, const input_row *b) {
    for (size_t d = 0; d < a->dims; d++)
        if (a->values[d] != b->values[d]) return a->values[d] < b->values[d] ? -1 : 1;
    return 0;
}

static int compare_rows(const void *left, const void *right) {
    const input_row *a = left, *b = right;
    int order = compare_values(a, b);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static double largest_magnitude(const double *values, size_t count) {
    double largest = 0;
    for (size_t at = 0; at < count; at++)
        if (fabs(values[at]) > largest) largest = fabs(values[at]);
    return largest;
}

static bool store_distinct(orthogonal_index *index, const double *points, size_t count) {
    size_t dims = index->dims;
    input_row *sorted = allocate(count, sizeof *sorted);
    if (!sorted) return false;
    for (uint32_t row = 0; row < count; row++)
        sorted[row] = (input_row){points + row * dims, dims, row};
    qsort(sorted, count, sizeof *sorted, compare_rows);

    int exponent;
    frexp(largest_magnitude(points, count * dims), &exponent);
    for (uint32_t at = 0; at < count; at++) {
        index->rows[at] = sorted[at].number;
        if (at && compare_values(sorted + at - 1, sorted + at) == 0) continue;
        double *point = index->points + index->count * dims;
        for (size_t d = 0; d < dims; d++)
            point[d] = ldexp(sorted[at].values[d], SCALE_EXPONENT - exponent);
        index->first_row[index->count++] = at;
    }
    index->first_row[index->count] = (uint32_t)count;
    free(sorted);
    return true;
}

static size_t varying_columns(const orthogonal_index *index) {
    size_t varying = 0;
    for (size_t d = 0; d < index->dims; d++) {
        size_t at = 1;
        while (at < index->count && index->points[at * index->dims + d] == index->points[d]) at++;
        varying += at < index->count;
    }
    return varying;
}

static bool build_tree(orthogonal_index *index, stree_shape shape) {
    size_t total = index->count * (index->count - 1) / 2;
    uint32_t *pairs = allocate(total, 2 * sizeof *pairs), *next = pairs;
    if (!pairs) return false;
    for (uint32_t a = 0; a < index->count; a++)
        for (uint32_t b = a + 1; b < index->count; b++) *next++ = a, *next++ = b;
    index->tree = stree_build(index->points, index->dims, pairs, total, shape);
    free(pairs);
    return index->tree;
}

orthogonal_index *orthogonal_build(const double *points, size_t count, size_t dims,
                                   const stree_shape *shape) {
    orthogonal_index *index = malloc(sizeof *index);
    if (!index) return NULL;
    *index = (orthogonal_index){
        .dims = dims,
        .points = allocate(count, dims * sizeof *index->points),
        .rows = allocate(count, sizeof *index->rows),
        .first_row = allocate(count + 1, sizeof *index->first_row),
    };
    if (index->points && index->rows && index->first_row && store_distinct(index, points, count) &&
        (shape ? build_tree(index, *shape) : window_prepare(index))) {
        index->on_an_axis = varying_columns(index) <= 1;
        return index;
    }
    orthogonal_free(index);
    return NULL;
}

void orthogonal_free(orthogonal_index *index) {
    if (!index) return;
    free(index->points);
    free(index->rows);
    free(index->first_row);
    stree_free(index->tree);
    free(index->centred);
    free(index->radii);
    free(index);
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void keep(query *q, uint64_t i, uint64_t j, double cosine) {
    uint64_t key = i < j ? i << 32 | j : j << 32 | i;
    if (q->asked_count && bsearch(&key, q->asked, q->asked_count, sizeof key, compare_keys)) return;
    if (q->best.count == q->k) heap_pop(&q->best);
    heap_push(&q->best, (keyed){cosine, key});
    if (q->best.count < q->k) return;
    /* Ties can number billions, so stop as soon as only rounding could do better. */
    double worst = q->best.entries[0].key;
    q->bar = worst <= DBL_EPSILON || q->index->on_an_axis ? 0 : worst;
}

void query_try(query *q, uint32_t a, uint32_t b) {
    const orthogonal_index *index = q->index;
    const double *from = index->points + a * index->dims, *to = index->points + b * index->dims;
    double along = 0;
    for (size_t d = 0; d < index->dims; d++) along += (from[d] - to[d]) * q->direction[d];
    double cosine = fabs(along) / distance(from, to, index->dims);

    const uint32_t *rows = index->rows, *first = index->first_row;
    for (size_t i = first[a]; i < first[a + 1] && cosine < q->bar; i++) {
        if (q->allowed && !q->allowed[rows[i]]) continue;
        for (size_t j = first[b]; j < first[b + 1] && cosine < q->bar; j++)
            if (!q->allowed || q->allowed[rows[j]]) keep(q, rows[i], rows[j], cosine);
    }
}

static bool normalise(const double *direction, size_t dims, double *unit) {
    double largest = largest_magnitude(direction, dims), squares = 0;
    for (size_t d = 0; d < dims; d++) {
        unit[d] = direction[d] / largest; /* NaN if the direction is zero or not finite. */
        squares += unit[d] * unit[d];
    }
    double length = sqrt(squares);
    for (size_t d = 0; d < dims; d++) unit[d] /= length;
    return length >= 1;
}

static ptrdiff_t run(query *q, int64_t *pairs) {
    if (q->k == 0) return 0;
    if (q->index->tree)
        caps_search(q);
    else if (!window_search(q))
        return ORTHOGONAL_NO_MEMORY;
    size_t found = q->best.count;
    for (size_t at = found; at--;) {
        uint64_t key = heap_pop(&q->best).value;
        pairs[2 * at] = (int64_t)(key >> 32);
        pairs[2 * at + 1] = (int64_t)(key & UINT32_MAX);
    }
    return (ptrdiff_t)found;
}

ptrdiff_t orthogonal_search(const orthogonal_index *index, const double *direction, size_t k,
                            const bool *allowed, const uint64_t *asked, size_t asked_count,
                            int64_t *pairs) {
    double *unit = allocate(index->dims, sizeof *unit);
    keyed *room = allocate(k, sizeof *room);
    query q = {index, unit, allowed, asked, asked_count, k, {room, 0}, INFINITY};
    ptrdiff_t result = ORTHOGONAL_NO_MEMORY;
    if (unit && room) {
        bool usable = normalise(direction, index->dims, unit);
        result = usable ? run(&q, pairs) : ORTHOGONAL_BAD_DIRECTION;
    }
    free(unit);
    free(room);
    return result;
}
