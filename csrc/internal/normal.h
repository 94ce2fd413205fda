/* The standard normal distribution. */
#ifndef RATHER_NORMAL_H
#define RATHER_NORMAL_H

#include <math.h>

static inline double normal_pdf(double z) { return 0.3989422804014327 * exp(-0.5 * z * z); }
static inline double normal_cdf(double z) { return 0.5 * erfc(-0.7071067811865476 * z); }

#endif
