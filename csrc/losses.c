#include "losses.h"

#include "internal/common.h"
#include "internal/normal.h"
#include "internal/simd.h"

/* A float for each item in each. */
typedef struct {
    float *restrict means, *restrict variances; /* Now. */
    float *restrict pulls, *restrict squeezes;  /* Their changes for a step and a shrink of 1. */
    float *restrict gaps, *restrict spreads;    /* After an outcome; gaps are to the best mean. */
    float *restrict work;
} columns;

static void sum_utilities(losses_belief belief, columns c) {
    for (size_t item = 0; item < belief.items; item++) {
        double mean = 0, variance = 0;
        for (size_t attribute = 0; attribute < belief.attributes; attribute++) {
            const int32_t *choices = belief.choices + attribute * belief.items;
            /* Relative to the first item, which keeps single precision for the gaps. */
            mean += belief.means[choices[item]] - belief.means[choices[0]];
            variance += belief.variances[choices[item]];
        }
        c.means[item] = (float)mean, c.variances[item] = (float)variance;
    }
}

VECTORISED static void trace_question(losses_belief belief, const uint32_t *pair, columns c) {
    memset(c.pulls, 0, belief.items * sizeof *c.pulls);
    memset(c.squeezes, 0, belief.items * sizeof *c.squeezes);
    for (size_t attribute = 0; attribute < belief.attributes; attribute++) {
        const int32_t *choices = belief.choices + attribute * belief.items;
        int32_t left = choices[pair[0]], right = choices[pair[1]];
        if (left == right) continue;
        float up = (float)belief.variances[left], down = (float)belief.variances[right];
        for (size_t item = 0; item < belief.items; item++) {
            int32_t choice = choices[item];
            float pull = (float)(choice == left) * up - (float)(choice == right) * down;
            c.pulls[item] += pull;
            c.squeezes[item] += pull * pull;
        }
    }
}

/* At least the expected loss and close to it, with no call in the way of vector instructions:
 * both the exponential and the normal tail are replaced by polynomials below them. */
INLINE float loss_ceiling(float gap, float spread) {
    float z = gap / spread, growth = 1 + z * z / 32;
    for (int squarings = 0; squarings < 4; squarings++) growth *= growth;
    return 0.399f * spread / (growth * (1 + z * (1.25f + 0.57f * z)));
}

/* Applies an outcome to `gaps` and `spreads`, and returns the item that is then best. */
VECTORISED static size_t apply(size_t items, columns c, float step, float shrink) {
    for (size_t item = 0; item < items; item++) {
        c.gaps[item] = c.means[item] + step * c.pulls[item];
        c.spreads[item] = sqrtf(fabsf(c.variances[item] - shrink * c.squeezes[item]));
    }
    size_t best = 0;
    float top = -INFINITY;
    for (size_t item = 0; item < items; item++)
        if (__builtin_expect(c.gaps[item] > top, 0)) top = c.gaps[item], best = item;
    for (size_t item = 0; item < items; item++) c.gaps[item] = top - c.gaps[item];
    return best;
}

INLINE double expected_loss(columns c, size_t item) {
    double z = -(double)c.gaps[item] / c.spreads[item];
    return c.spreads[item] * (z * normal_cdf(z) + normal_pdf(z));
}

VECTORISED static double greatest_loss(size_t items, columns c, size_t best) {
    for (size_t item = 0; item < items; item++)
        c.work[item] = loss_ceiling(c.gaps[item], c.spreads[item]);
    float most = 0;
    for (size_t item = 0; item < items; item++)
        if (__builtin_expect(c.work[item] > most && item != best, 0))
            most = fmaxf(most, (float)expected_loss(c, item));
    return most;
}

/* Loss over spread gains more than 125% for each standard deviation nearer the best item. That
 * rules out nearly every item but the one that is most deviations behind. */
VECTORISED static double least_loss(size_t items, columns c) {
    for (size_t item = 0; item < items; item++) c.work[item] = c.gaps[item] / c.spreads[item];
    size_t last = 0;
    for (size_t item = 0; item < items; item++)
        if (__builtin_expect(c.work[item] > c.work[last], 0)) last = item;
    double least = expected_loss(c, last);
    for (size_t item = 0; item < items; item++)
        if (c.spreads[item] * (1 + 1.25f * (c.work[last] - c.work[item])) < c.spreads[last])
            least = fmin(least, expected_loss(c, item));
    return least;
}

bool losses_after(losses_belief belief, const uint32_t *pairs, size_t count, size_t outcomes,
                  const double *steps, const double *shrinks, bool least, double *losses) {
    size_t n = belief.items;
    float *room = allocate(n, 7 * sizeof *room);
    if (!room) return false;
    columns c = {room, room + n, room + 2 * n, room + 3 * n, room + 4 * n, room + 5 * n,
                 room + 6 * n};
    sum_utilities(belief, c);
    for (size_t pair = 0; pair < count; pair++) {
        trace_question(belief, pairs + 2 * pair, c);
        for (size_t at = pair * outcomes; at < (pair + 1) * outcomes; at++) {
            size_t best = apply(n, c, (float)steps[at], (float)shrinks[at]);
            losses[at] = least ? least_loss(n, c) : greatest_loss(n, c, best);
        }
    }
    free(room);
    return true;
}
