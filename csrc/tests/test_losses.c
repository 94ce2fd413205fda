#include <string.h>

#include "check.h"
#include "internal/normal.h"
#include "losses.h"

enum { MAX_ITEMS = 37, ATTRIBUTES = 3, EACH = 4, CHOICES = ATTRIBUTES * EACH };

/* Updates every choice, then scans every item. */
static double obvious(losses_belief b, const uint32_t *pair, double step, double shrink,
                      bool least) {
    double means[CHOICES], variances[CHOICES], mean[MAX_ITEMS] = {0}, variance[MAX_ITEMS] = {0};
    memcpy(means, b.means, sizeof means);
    memcpy(variances, b.variances, sizeof variances);
    for (size_t a = 0; a < ATTRIBUTES; a++) {
        const int32_t *choices = b.choices + a * b.items;
        for (int side = 0; side < 2 && choices[pair[0]] != choices[pair[1]]; side++) {
            int32_t choice = choices[pair[side]];
            means[choice] += (side ? -step : step) * variances[choice];
            variances[choice] -= shrink * variances[choice] * variances[choice];
        }
        for (size_t item = 0; item < b.items; item++)
            mean[item] += means[choices[item]], variance[item] += variances[choices[item]];
    }
    size_t best = 0;
    for (size_t item = 0; item < b.items; item++) best = mean[item] > mean[best] ? item : best;
    double most = 0, fewest = INFINITY;
    for (size_t item = 0; item < b.items; item++) {
        double spread = sqrt(variance[item]), z = (mean[item] - mean[best]) / spread;
        double loss = spread * (z * normal_cdf(z) + normal_pdf(z));
        fewest = fmin(fewest, loss);
        if (item != best) most = fmax(most, loss);
    }
    return least ? fewest : most;
}

static void check_against_the_obvious(size_t items, double spacing, bool least) {
    int32_t choices[ATTRIBUTES * MAX_ITEMS];
    double means[CHOICES], variances[CHOICES], losses[2];
    for (size_t at = 0; at < ATTRIBUTES * items; at++)
        choices[at] = (int32_t)(at / items * EACH) + (int32_t)(EACH * fabs(random_number()));
    for (size_t at = 0; at < CHOICES; at++)
        means[at] = spacing * random_number(), variances[at] = 1.1 + random_number();
    losses_belief belief = {items, ATTRIBUTES, choices, means, variances};
    const uint32_t pair[] = {0, (uint32_t)items - 1};
    const double steps[] = {0.5, -0.2}, shrinks[] = {0.1, 0.3};

    failing_allocation = 1;
    CHECK(!losses_after(belief, pair, 1, 2, steps, shrinks, least, losses));
    CHECK(losses_after(belief, pair, 1, 2, steps, shrinks, least, losses));
    for (size_t outcome = 0; outcome < 2; outcome++) {
        double expected = obvious(belief, pair, steps[outcome], shrinks[outcome], least);
        CHECK(fabs(losses[outcome] - expected) <= 1e-4 * expected + 1e-30);
    }
}

int main(void) {
    for (size_t items = 1; items <= MAX_ITEMS; items++)
        for (double spacing = 0.1; spacing < 50; spacing *= 1.2)
            for (int least = 0; least < 2; least++)
                check_against_the_obvious(items, spacing, least);
}
