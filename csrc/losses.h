/* The inner loop of Guo and Sanner's value of information (2010, equations 8 to 10): for each
 * candidate question and each answer to it, the maximum expected loss that would remain.
 * It keeps no state, so any number of threads may call it. */
#ifndef RATHER_LOSSES_H
#define RATHER_LOSSES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* An item's utility is the sum of its choices' worths, which are independent Gaussians. */
typedef struct {
    size_t items, attributes;
    const int32_t *choices; /* attributes x items: positions in the two arrays below. */
    const double *means, *variances;
} losses_belief;

/* `pairs` holds `count` pairs of items; the other arrays are count x outcomes. An outcome moves
 * the mean of each choice that only the first item has by step * variance, those of the second
 * the other way, and takes shrink * variance^2 from the variances of both.
 * The maximum leaves out the best item. With `least`, it is the minimum over all items instead.
 * Fastest when items come in order of falling expected loss. False means out of memory. */
bool losses_after(losses_belief belief, const uint32_t *pairs, size_t count, size_t outcomes,
                  const double *steps, const double *shrinks, bool least, double *losses);

#endif
