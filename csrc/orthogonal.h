/* The exact orthogonal query: the pairs of points whose difference makes the smallest |cosine|
 * with a direction. Equal points have no difference, so they never form a pair.
 *
 * An index never changes, so any number of threads may query it at once. */
#ifndef RATHER_ORTHOGONAL_H
#define RATHER_ORTHOGONAL_H

#include "stree.h"

typedef struct orthogonal_index orthogonal_index;

/* Copies `points` (count x dims, row-major, finite, count under 2^31). With a `shape`, queries
 * search an S-tree of all the pairs, of which there must be under 2^31. With NULL they search a
 * window over the points sorted by score, which stores nothing per pair.
 * Returns NULL when out of memory. */
orthogonal_index *orthogonal_build(const double *points, size_t count, size_t dims,
                                   const stree_shape *shape);
void orthogonal_free(orthogonal_index *index);

enum { ORTHOGONAL_NO_MEMORY = -1, ORTHOGONAL_BAD_DIRECTION = -2 /* Zero or not finite. */ };

/* Writes up to k pairs of rows (i < j) to `pairs`, the most orthogonal first. Returns how many,
 * or an error from above. Cosines within rounding of each other count as tied.
 *
 * `allowed` is NULL or has a flag for each row; a pair needs both. `asked` lists pairs to skip,
 * each as i * 2^32 + j with i < j, in ascending order. */
ptrdiff_t orthogonal_search(const orthogonal_index *index, const double *direction, size_t k,
                            const bool *allowed, const uint64_t *asked, size_t asked_count,
                            int64_t *pairs);

#endif
