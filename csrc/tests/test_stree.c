#include "internal/common.h"
#include "internal/sphere.h"
#include "internal/tree.h"
#include "points.h"

enum { COUNT = 60, PAIRS = COUNT * (COUNT - 1) / 2 };
static const stree_shape SHAPE = {8, 16, 0, 1};

typedef struct {
    int offered[COUNT][COUNT];
    size_t calls, last_call;
} tally;

static double first_coordinate(void *context, const float *centre, float length) {
    tally *t = context;
    CHECK(length >= 0);
    return ++t->calls == t->last_call ? -1 : fabs(centre[0]);
}

static bool record(void *context, uint32_t i, uint32_t j) {
    tally *t = context;
    t->offered[i][j]++;
    return ++t->calls != t->last_call;
}

static stree *build(const double *points, size_t dims, stree_shape shape) {
    uint32_t *pairs = all_pairs(COUNT);
    stree *tree = stree_build(points, dims, pairs, PAIRS, shape);
    free(pairs);
    CHECK(tree);
    return tree;
}

static void check_caps_enclose(const stree *tree, const double *points, stree_shape shape) {
    size_t dims = tree->dims;
    for (size_t at = 1; at < tree->node_count; at++) {
        tree_node node = tree->nodes[at];
        CHECK(node.child_count <= shape.branches);
        CHECK(node.child_count || node.pair_count <= shape.leaf_size);
        for (size_t index = 0; index < node.pair_count; index++) {
            tree_pair pair = tree->pairs[node.first_pair + index];
            const double *a = points + pair.i * dims, *b = points + pair.j * dims;
            double product = 0;
            for (size_t d = 0; d < dims; d++)
                product += (a[d] - b[d]) * tree->centres[at * dims + d];
            CHECK(fabs(product) / distance(a, b, dims) >= node.cos_radius - 1e-6);
        }
    }
}

static void check_walk_offers_each_pair_once(const stree *tree, const double *points) {
    tally t = {0};
    ptrdiff_t made = stree_walk(tree, SIZE_MAX, first_coordinate, record, &t);
    CHECK(made == (ptrdiff_t)t.calls);
    size_t dims = stree_dims(tree), total = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = i + 1; j < COUNT; j++) {
            CHECK(t.offered[i][j] == (distance(points + i * dims, points + j * dims, dims) > 0));
            total += (size_t)t.offered[i][j];
        }
    CHECK(total == stree_size(tree));
}

static void test_every_layout_and_shape(void) {
    const stree_shape shapes[] = {SHAPE, {2, 1, 0, 2}, {50, 50, 20, 3}, {64, 3, 2, 4}};
    const size_t dimensions[] = {1, 2, 3, 8, 21};
    for (layout kind = 0; kind < LAYOUTS; kind++)
        for (size_t d = 0; d < 5; d++)
            for (size_t s = 0; s < 4; s++) {
                double *points = make_points(kind, COUNT, dimensions[d]);
                stree *tree = build(points, dimensions[d], shapes[s]);
                check_caps_enclose(tree, points, shapes[s]);
                check_walk_offers_each_pair_once(tree, points);
                stree_free(tree);
                free(points);
            }
}

static void test_walk_stops_at_the_limit_or_when_told(const stree *tree) {
    for (size_t stop = 1; stop < 120; stop++) {
        tally limited = {0}, told = {.last_call = stop};
        CHECK(stree_walk(tree, stop, first_coordinate, record, &limited) == (ptrdiff_t)stop);
        CHECK(stree_walk(tree, 999, first_coordinate, record, &told) == (ptrdiff_t)stop);
        CHECK(limited.calls == stop && told.calls == stop);
    }
    CHECK(stree_walk(tree, 0, NULL, NULL, NULL) == 0);
    CHECK(stree_walk(NULL, 9, NULL, NULL, NULL) == 0);
}

static void test_walk_finds_the_best_pair_early(const stree *tree, const double *points) {
    tally t = {0};
    stree_walk(tree, PAIRS / 10, first_coordinate, record, &t);
    double best = 0, found = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = i + 1; j < COUNT; j++) {
            const double *a = points + 3 * i, *b = points + 3 * j;
            double worth = fabs(a[0] - b[0]) / distance(a, b, 3);
            best = fmax(best, worth);
            if (t.offered[i][j]) found = fmax(found, worth);
        }
    CHECK(found == best);
}

static void test_rounds_approach_the_minimum_cap(void) {
    /* Four directions at 0 degrees and one at 60: the minimum cap has a radius of 30. */
    float rows[] = {1, 0, 1, 0, 1, 0, 1, 0, 0.5f, sqrtf(0.75f)}, centre[2];
    float *scratch = allocate(sphere_scratch(2), sizeof *scratch);
    bundle vectors = {rows, 2, (uint32_t[]){0, 1, 2, 3, 4}, 5};
    CHECK(sphere_enclose(vectors, 0, scratch, centre) > asin(0.5) + 0.3);
    CHECK(fabs(sphere_enclose(vectors, 5, scratch, centre) - asin(0.5)) < 1e-4);
    CHECK(fabs(centre[1] - 0.5) < 1e-4);
    free(scratch);
}

static void test_running_out_of_memory(const double *points) {
    uint32_t *pairs = all_pairs(COUNT);
    stree *tree = NULL;
    for (size_t nth = 1; !tree; nth++) {
        failing_allocation = nth;
        tree = stree_build(points, 3, pairs, PAIRS, SHAPE);
        CHECK((tree != NULL) == (failing_allocation > 0));
    }
    failing_allocation = 1;
    CHECK(stree_walk(tree, 9, NULL, NULL, NULL) == -1);
    stree_free(tree);
    free(pairs);
}

int main(void) {
    double *points = make_points(SCATTERED, COUNT, 3);
    stree *tree = build(points, 3, SHAPE);
    test_every_layout_and_shape();
    test_walk_stops_at_the_limit_or_when_told(tree);
    test_walk_finds_the_best_pair_early(tree, points);
    test_rounds_approach_the_minimum_cap();
    test_running_out_of_memory(points);
    stree_free(tree);
    free(points);
}
