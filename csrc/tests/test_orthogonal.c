#include <pthread.h>
#include <string.h>

#include "internal/common.h"
#include "orthogonal.h"
#include "points.h"

enum { MAX_COUNT = 90, MAX_DIMS = 9, K = 5 };
static const stree_shape CAPS = {8, 4, 2, 1};
static const stree_shape *const METHODS[] = {NULL, &CAPS};
static const double DIRECTION[MAX_DIMS] = {0.3, -0.7, 0.2, 0.9, -0.1, 0.5, 0.4, -0.6, 0.8};

/* Times the direction's length. NaN for equal points. */
static double cosine(const double *points, size_t dims, size_t i, size_t j) {
    const double *a = points + i * dims, *b = points + j * dims;
    double along = 0;
    for (size_t d = 0; d < dims; d++) along += (a[d] - b[d]) * DIRECTION[d];
    return fabs(along) / distance(a, b, dims);
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Every seventh row is excluded, and every pair of neighbours was asked. */
static void check_against_a_scan(layout kind, size_t count, size_t dims, const stree_shape *shape) {
    double *points = make_points(kind, count, dims), scan[MAX_COUNT * MAX_COUNT];
    bool allowed[MAX_COUNT] = {0};
    uint64_t asked[MAX_COUNT] = {0};
    size_t total = 0;
    for (size_t i = 0; i < count; i++) allowed[i] = i % 7 != 3, asked[i] = i << 32 | (i + 1);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 2; j < count; j++)
            if (allowed[i] && allowed[j] && !isnan(cosine(points, dims, i, j)))
                scan[total++] = cosine(points, dims, i, j);
    qsort(scan, total, sizeof *scan, ascending);

    orthogonal_index *index = orthogonal_build(points, count, dims, shape);
    int64_t pairs[2 * K];
    ptrdiff_t found = orthogonal_search(index, DIRECTION, K, allowed, asked, count, pairs);
    CHECK(found == (ptrdiff_t)smaller(K, total));
    for (ptrdiff_t at = 0; at < found; at++) {
        size_t i = (size_t)pairs[2 * at], j = (size_t)pairs[2 * at + 1];
        CHECK(i + 1 < j && allowed[i] && allowed[j]);
        CHECK(fabs(cosine(points, dims, i, j) - scan[at]) < 1e-14);
    }
    orthogonal_free(index);
    free(points);
}

typedef struct {
    const orthogonal_index *index;
    int64_t pairs[2 * K];
} job;

static void *search(void *argument) {
    job *j = argument;
    for (int round = 0; round < 50; round++)
        CHECK(orthogonal_search(j->index, DIRECTION, K, NULL, NULL, 0, j->pairs) == K);
    return NULL;
}

static void test_threads_agree(const double *points, const stree_shape *shape) {
    orthogonal_index *index = orthogonal_build(points, MAX_COUNT, 3, shape);
    job jobs[2] = {{.index = index}, {.index = index}};
    pthread_t other;
    CHECK(pthread_create(&other, NULL, search, jobs) == 0);
    search(jobs + 1);
    CHECK(pthread_join(other, NULL) == 0);
    CHECK(memcmp(jobs[0].pairs, jobs[1].pairs, sizeof jobs[0].pairs) == 0);
    orthogonal_free(index);
}

static void test_running_out_of_memory(const double *points, const stree_shape *shape) {
    orthogonal_index *index = NULL;
    for (size_t nth = 1; !index; nth++) {
        failing_allocation = nth;
        index = orthogonal_build(points, MAX_COUNT, 3, shape);
        CHECK((index != NULL) == (failing_allocation > 0));
    }
    int64_t pairs[2 * K];
    ptrdiff_t found = 0;
    for (size_t nth = 1; found != K; nth++) {
        failing_allocation = nth;
        found = orthogonal_search(index, DIRECTION, K, NULL, NULL, 0, pairs);
        CHECK(found == (failing_allocation ? K : ORTHOGONAL_NO_MEMORY));
    }
    failing_allocation = 0;
    orthogonal_free(index);
}

int main(void) {
    const size_t counts[] = {0, 1, 2, 3, 31, 32, MAX_COUNT};
    double *points = make_points(SCATTERED, MAX_COUNT, 3);
    for (size_t method = 0; method < 2; method++) {
        for (layout kind = 0; kind < LAYOUTS; kind++)
            for (size_t size = 0; size < sizeof counts / sizeof *counts; size++)
                for (size_t dims = 1; dims <= MAX_DIMS; dims *= 3)
                    check_against_a_scan(kind, counts[size], dims, METHODS[method]);
        test_threads_agree(points, METHODS[method]);
        test_running_out_of_memory(points, METHODS[method]);
    }
    free(points);
}
