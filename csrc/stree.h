/* The S-tree of Qian, Gao and Jagadish (2015, section 5): an index of the directions in which
 * pairs of points differ. A difference d and its opposite -d are one direction.
 *
 * Each node is a spherical cap that encloses a contiguous run of the pairs. Nodes share one
 * array, root first, with siblings side by side:
 *
 *     nodes  [ root | a | b | a1 | a2 | b1 | b2 ]      pairs  [ a1's | a2's | b1's | b2's ]
 *
 * A built tree never changes, so any number of threads may use it at once. */
#ifndef RATHER_STREE_H
#define RATHER_STREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct stree stree;

enum { STREE_MAX_BRANCHES = 64 };

typedef struct {
    uint32_t branches;   /* The most children of a node: 2 to STREE_MAX_BRANCHES. */
    uint32_t leaf_size;  /* The most pairs of a leaf: at least 1. */
    uint32_t cap_rounds; /* Steps from the cap around the mean towards the minimum cap. */
    uint64_t seed;
} stree_shape;

/* `points` is row-major and finite. `pairs` holds `count` (under 2^31) pairs of its row numbers;
 * those whose difference is zero or overflows are left out. Neither array is needed afterwards.
 * NULL means out of memory. */
stree *stree_build(const double *points, size_t dims, const uint32_t *pairs, size_t count,
                   stree_shape shape);
void stree_free(stree *tree);

size_t stree_dims(const stree *tree);
size_t stree_size(const stree *tree); /* How many pairs it holds. */

/* What a cap promises; a negative value ends the walk. `centre` is a unit vector of either sign
 * and `length` the mean length of the cap's differences. */
typedef double (*stree_worth)(void *context, const float *centre, float length);
/* Receives one pair; false ends the walk. */
typedef bool (*stree_offer)(void *context, uint32_t i, uint32_t j);

/* Offers pairs, each at most once, those in the most promising caps first. A call of either
 * function is one evaluation, and at most `limit` are made. Returns their number, or -1 when out
 * of memory. The tree may be NULL or empty. */
ptrdiff_t stree_walk(const stree *tree, size_t limit, stree_worth worth, stree_offer offer,
                     void *context);

#endif
