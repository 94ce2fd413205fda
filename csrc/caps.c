/* The paper's exact search (Algorithms 1 and 3): branch and bound over the S-tree's caps. */
#include "internal/common.h"
#include "internal/query.h"
#include "internal/tree.h"

/* The range of |cosine| between the direction and a cap's members. Orthogonality is 1 - |cosine|,
 * so `least` gives the paper's upper bound (equation 27) and `most` its lower bound (28). */
typedef struct {
    double least, most;
    uint32_t node;
} bounds;

static bounds bound(const stree *tree, uint32_t node, const double *direction) {
    const float *centre = tree->centres + node * tree->dims;
    double product = 0, slack = float_slack(tree->dims);
    for (size_t d = 0; d < tree->dims; d++) product += centre[d] * direction[d];
    double cos_angle = fabs(product), sin_angle = sqrt(1 + 2 * slack - product * product);
    double cos_radius = tree->nodes[node].cos_radius, sin_radius = tree->nodes[node].sin_radius;
    double least = cos_angle * cos_radius - sin_angle * sin_radius - slack;
    double most = cos_angle * cos_radius + sin_angle * sin_radius;
    return (bounds){least > 0 ? least : 0, cos_angle < cos_radius ? most : 1, node};
}

/* Caps that cross the equator all have `least` 0; of those, the best guarantee goes first. */
static bool goes_before(bounds a, bounds b) {
    return a.least < b.least || (a.least == b.least && a.most < b.most);
}

/* Prunes against the k-th best found. Algorithm 1 prunes against siblings' guarantees, which an
 * asked or excluded pair would void; in this order, every cap it drops is dropped here too. */
static void descend(query *q, const stree *tree, const tree_node *node) {
    if (!node->child_count) {
        const tree_pair *pairs = tree->pairs + node->first_pair;
        for (size_t at = 0; at < node->pair_count; at++) query_try(q, pairs[at].i, pairs[at].j);
        return;
    }
    bounds caps[STREE_MAX_BRANCHES];
    size_t count = 0;
    for (uint32_t child = 0; child < node->child_count; child++) {
        bounds cap = bound(tree, node->first_child + child, q->direction);
        if (cap.least >= q->bar) continue;
        size_t at = count++;
        for (; at && goes_before(cap, caps[at - 1]); at--) caps[at] = caps[at - 1];
        caps[at] = cap;
    }
    for (size_t at = 0; at < count && caps[at].least < q->bar; at++)
        descend(q, tree, tree->nodes + caps[at].node);
}

void caps_search(query *q) { descend(q, q->index->tree, q->index->tree->nodes); }
