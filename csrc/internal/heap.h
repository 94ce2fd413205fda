/* A binary heap with the largest key on top. The caller provides enough room. */
#ifndef RATHER_HEAP_H
#define RATHER_HEAP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double key;
    uint64_t value;
} keyed;

typedef struct {
    keyed *entries;
    size_t count;
} heap;

static inline void heap_push(heap *h, keyed entry) {
    size_t at = h->count++;
    for (; at && h->entries[(at - 1) / 2].key < entry.key; at = (at - 1) / 2)
        h->entries[at] = h->entries[(at - 1) / 2];
    h->entries[at] = entry;
}

static inline keyed heap_pop(heap *h) {
    keyed top = h->entries[0], last = h->entries[--h->count];
    size_t at = 0;
    for (size_t child = 1; child < h->count; at = child, child = 2 * at + 1) {
        if (child + 1 < h->count && h->entries[child + 1].key > h->entries[child].key) child++;
        if (h->entries[child].key <= last.key) break;
        h->entries[at] = h->entries[child];
    }
    h->entries[at] = last;
    return top;
}

#endif
