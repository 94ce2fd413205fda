#ifndef RATHER_COMMON_H
#define RATHER_COMMON_H

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/* An uninitialised array. NULL always means out of memory, even for no elements. */
static inline void *allocate(size_t count, size_t size) {
    return size && count > (SIZE_MAX - 1) / size ? NULL : malloc(count * size + 1);
}

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Euclidean distance, also where the squares would overflow or vanish. */
static inline double distance(const double *a, const double *b, size_t dims) {
    double squares = 0, length = 0;
    for (size_t d = 0; d < dims; d++) squares += (a[d] - b[d]) * (a[d] - b[d]);
    if (squares > 1e-280 && squares < 1e280) return sqrt(squares);
    for (size_t d = 0; d < dims; d++) length = hypot(length, a[d] - b[d]);
    return length;
}

#endif
