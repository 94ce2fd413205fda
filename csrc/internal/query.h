/* What the two exact searches share. Both only choose which pairs to try: query_try judges each
 * from the points themselves, so rounding in a bound can cost time but not a result. */
#ifndef RATHER_QUERY_H
#define RATHER_QUERY_H

#include "internal/heap.h"
#include "orthogonal.h"

/* Equal rows are stored as one point, so a crowd of duplicates costs no more than one row. */
struct orthogonal_index {
    size_t count, dims;
    double *points;       /* count x dims, scaled by a power of two. */
    uint32_t *rows;       /* The caller's row numbers, grouped by point. */
    uint32_t *first_row;  /* Where each point's group starts, and then the end. */
    bool on_an_axis;      /* At most one column varies, so all pairs tie. */
    stree *tree;          /* NULL if the window is used, which needs: */
    double *centred;      /* dims x count: each point less a middle one. */
    double *radii;        /* The lengths of those. */
};

typedef struct {
    const orthogonal_index *index;
    const double *direction; /* Unit length. */
    const bool *allowed;
    const uint64_t *asked;
    size_t asked_count, k;
    heap best;  /* Pairs of rows by |cosine|, the worst on top. */
    double bar; /* The |cosine| to beat. 0 once nothing can. */
} query;

/* Keeps the pairs of rows at these two points, if they are among the best so far. */
void query_try(query *q, uint32_t a, uint32_t b);

void caps_search(query *q);

/* False means out of memory. */
bool window_prepare(orthogonal_index *index);
bool window_search(query *q);

#endif
