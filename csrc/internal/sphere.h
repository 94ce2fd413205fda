/* Clustering and enclosing unit vectors, where a vector and its opposite are one direction. */
#ifndef RATHER_SPHERE_H
#define RATHER_SPHERE_H

#include "stree.h"

/* Some rows of a matrix of unit vectors. */
typedef struct {
    float *rows;
    size_t dims;
    uint32_t *members;
    size_t count;
} bundle;

/* Floats of scratch space that the functions below need. */
static inline size_t sphere_scratch(size_t dims) { return 2 * STREE_MAX_BRANCHES * dims; }

/* Spherical k-means. Labels each member with one of `clusters` (at most its count), and flips
 * its row to the side of that cluster's centre. A cluster may come out empty. */
void sphere_cluster(bundle vectors, size_t clusters, uint64_t *random, float *scratch,
                    uint8_t *labels);

/* Writes the centre of a cap that encloses every member, and returns its radius in radians. */
double sphere_enclose(bundle vectors, uint32_t rounds, float *scratch, float *centre);

#endif
