/* The best-first walk: approximate, but good after a few hundred evaluations in any dimension. */
#include "internal/common.h"
#include "internal/heap.h"
#include "internal/tree.h"

typedef struct {
    const stree *tree;
    stree_worth worth;
    stree_offer offer;
    void *context;
    size_t remaining; /* Evaluations. */
    heap waiting;     /* Nodes by worth. */
} walker;

/* Follows the best child all the way down and offers that leaf, leaving the other children to
 * wait. A wide cap's centre often promises more than any narrow one, so a walk that took one
 * level at a time could spend its whole limit without reaching a pair. False ends the walk. */
static bool dive(walker *w, size_t start) {
    const stree *tree = w->tree;
    const tree_node *node = tree->nodes + start;
    while (node->child_count) {
        keyed best = {0};
        for (size_t index = 0; index < node->child_count; index++) {
            if (!w->remaining) return false;
            w->remaining--;
            size_t child = node->first_child + index;
            const float *centre = tree->centres + child * tree->dims;
            keyed cap = {w->worth(w->context, centre, tree->nodes[child].length), child};
            if (cap.key < 0) return false;
            if (index) heap_push(&w->waiting, cap.key > best.key ? best : cap);
            if (!index || cap.key > best.key) best = cap;
        }
        node = tree->nodes + best.value;
    }
    for (size_t index = 0; index < node->pair_count; index++) {
        if (!w->remaining) return false;
        w->remaining--;
        tree_pair pair = tree->pairs[node->first_pair + index];
        if (!w->offer(w->context, pair.i, pair.j)) return false;
    }
    return true;
}

ptrdiff_t stree_walk(const stree *tree, size_t limit, stree_worth worth, stree_offer offer,
                     void *context) {
    if (!tree) return 0;
    keyed *room = allocate(smaller(limit, tree->node_count), sizeof *room);
    if (!room) return -1;
    walker w = {tree, worth, offer, context, limit, {room, 0}};
    size_t node = 0;
    while (dive(&w, node) && w.waiting.count) node = (size_t)heap_pop(&w.waiting).value;
    free(room);
    return (ptrdiff_t)(limit - w.remaining);
}
