#include "internal/sphere.h"

#include "internal/common.h"
#include "internal/simd.h"
#include "internal/tree.h"

/* Centres settle on a sample, in a few rounds: more of either hardly shrinks the caps. */
enum { SAMPLE_PER_CLUSTER = 32, CLUSTER_ROUNDS = 3 };

INLINE float *member(bundle vectors, size_t index) {
    return vectors.rows + vectors.members[index] * vectors.dims;
}

/* A linear congruential generator's high bits, scaled to [0, bound). */
static size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(((*state >> 32) * bound) >> 32);
}

/* False, with `unit` untouched, if the vector is too short to have a direction. */
INLINE bool normalise(const float *vector, size_t dims, float *unit, size_t stride) {
    float length = sqrtf(dot(vector, vector, dims));
    if (length < 1e-6f) return false;
    for (size_t d = 0; d < dims; d++) unit[d * stride] = vector[d] / length;
    return true;
}

/* Centres lie in blocks of dims x LANES, so one pass over a row meets LANES of them. */
INLINE float *centre_of(float *centres, size_t cluster, size_t dims) {
    return centres + cluster / LANES * LANES * dims + cluster % LANES;
}

/* The cluster whose centre is nearest to the row or its opposite; flips the row to that side. */
INLINE size_t assign(float *row, size_t dims, float *centres, size_t clusters) {
    float products[STREE_MAX_BRANCHES];
    for (size_t first = 0; first < clusters; first += LANES) {
        const lanes *block = (const lanes *)centre_of(centres, first, dims);
        lanes even = {0}, odd = {0};
        for (size_t d = 0; d + 1 < dims; d += 2) {
            even += row[d] * block[d];
            odd += row[d + 1] * block[d + 1];
        }
        if (dims % 2) even += row[dims - 1] * block[dims - 1];
        *(lanes *)(products + first) = even + odd;
    }
    /* Magnitudes order as their bits do. With the label below them, a maximum needs no branch. */
    uint64_t best = 0;
    for (size_t cluster = 0; cluster < clusters; cluster++) {
        uint32_t bits;
        memcpy(&bits, products + cluster, sizeof bits);
        uint64_t key = (uint64_t)(bits << 1) << 8 | cluster;
        best = key > best ? key : best;
    }
    size_t nearest = best & 0xff;
    float side = copysignf(1, products[nearest]);
    for (size_t d = 0; d < dims; d++) row[d] *= side;
    return nearest;
}

VECTORISED static void k_means(bundle vectors, size_t clusters, uint64_t *random, float *scratch,
                               uint8_t *labels) {
    size_t dims = vectors.dims, share = vectors.count / clusters;
    float *centres = scratch, *sums = scratch + STREE_MAX_BRANCHES * dims;
    memset(centres, 0, (clusters + LANES - 1) / LANES * LANES * dims * sizeof *centres);
    for (size_t cluster = 0; cluster < clusters; cluster++)
        normalise(member(vectors, cluster * share + random_below(random, share)), dims,
                  centre_of(centres, cluster, dims), LANES);

    size_t step = share / SAMPLE_PER_CLUSTER + 1;
    for (int round = 0; round < CLUSTER_ROUNDS; round++) {
        memset(sums, 0, clusters * dims * sizeof *sums);
        for (size_t index = random_below(random, step); index < vectors.count; index += step) {
            float *row = member(vectors, index);
            float *sum = sums + assign(row, dims, centres, clusters) * dims;
            for (size_t d = 0; d < dims; d++) sum[d] += row[d];
        }
        for (size_t cluster = 0; cluster < clusters; cluster++)
            normalise(sums + cluster * dims, dims, centre_of(centres, cluster, dims), LANES);
    }
    for (size_t index = 0; index < vectors.count; index++)
        labels[index] = (uint8_t)assign(member(vectors, index), dims, centres, clusters);
}

/* The squared chord from `centre` to the farthest member. Unlike a cosine, it keeps its
 * precision in a narrow cap. */
INLINE float farthest(bundle vectors, const float *centre, float *gap, const float **found) {
    float widest = -1;
    for (size_t index = 0; index < vectors.count; index++) {
        const float *row = member(vectors, index);
        for (size_t d = 0; d < vectors.dims; d++) gap[d] = row[d] - centre[d];
        float chord = dot(gap, gap, vectors.dims);
        if (chord > widest) widest = chord, *found = row;
    }
    return widest;
}

/* The minimum cap is centred on the point of the members' convex hull nearest the origin, which
 * is the maximum-margin problem of the paper's Algorithm 2. Each round takes one step of
 * Gilbert's algorithm towards that point, starting from the mean. */
VECTORISED static float shrink_cap(bundle vectors, uint32_t rounds, float *scratch, float *centre) {
    size_t dims = vectors.dims;
    float *hull = scratch, *trial = hull + dims, *gap = trial + dims;
    memset(hull, 0, dims * sizeof *hull);
    for (size_t index = 0; index < vectors.count; index++) {
        const float *row = member(vectors, index);
        for (size_t d = 0; d < dims; d++) hull[d] += row[d];
    }
    for (size_t d = 0; d < dims; d++) hull[d] /= (float)vectors.count;

    const float *outlier = member(vectors, 0);
    memcpy(centre, outlier, dims * sizeof *centre); /* Stays if the members cancel out. */
    float narrowest = 4;
    for (uint32_t round = 0; round <= rounds && normalise(hull, dims, trial, 1); round++) {
        float chord = farthest(vectors, trial, gap, &outlier);
        if (chord < narrowest) {
            narrowest = chord;
            memcpy(centre, trial, dims * sizeof *centre);
        }
        for (size_t d = 0; d < dims; d++) gap[d] = hull[d] - outlier[d];
        float gain = dot(hull, gap, dims), span = dot(gap, gap, dims);
        if (gain <= 0 || span <= gain) break;
        for (size_t d = 0; d < dims; d++) hull[d] -= gain / span * gap[d];
    }
    return narrowest;
}

void sphere_cluster(bundle vectors, size_t clusters, uint64_t *random, float *scratch,
                    uint8_t *labels) {
    k_means(vectors, clusters, random, scratch, labels);
}

double sphere_enclose(bundle vectors, uint32_t rounds, float *scratch, float *centre) {
    double chord = sqrt(shrink_cap(vectors, rounds, scratch, centre));
    /* A right angle, whose chord is the root of 2, already covers every direction. */
    return 2 * asin(fmin(chord + 2 * float_slack(vectors.dims), sqrt(2)) / 2);
}
