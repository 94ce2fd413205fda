/* Point sets that are hard for an index, and a tree over all of their pairs. */
#ifndef RATHER_POINTS_H
#define RATHER_POINTS_H

#include <math.h>

#include "check.h"
#include "stree.h"

typedef enum { SCATTERED, GRID, LINE, FAR_AWAY, MANY_SCALES, ALL_EQUAL, LAYOUTS } layout;

static inline double *make_points(layout kind, size_t count, size_t dims) {
    double *points = calloc(count * dims + 1, sizeof *points);
    for (size_t at = 0; at < count * dims; at++) {
        double x = random_number(), row = (double)(at / dims);
        double by_kind[LAYOUTS] = {x, round(2 * x), row, 1e12 + x, x * pow(0.1, row), 0};
        points[at] = by_kind[kind];
    }
    return points;
}

static inline uint32_t *all_pairs(size_t count) {
    uint32_t *pairs = calloc(count * count + 1, sizeof *pairs), *next = pairs;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count; j++) *next++ = i, *next++ = j;
    return pairs;
}

#endif
