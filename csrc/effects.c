#include "effects.h"

#include <stdlib.h>

typedef struct {
    uint64_t key;
    uint32_t item, next; /* Chains count from 1, so that 0 ends them. */
} holder;

static size_t bucket(uint64_t key, int bits) {
    return (size_t)(key * 0x9E3779B97F4A7C15u >> (64 - bits));
}

bool effects_add(const uint64_t *item_keys, size_t items, size_t slots, const uint64_t *keys,
                 const float *amounts, const size_t *lengths, size_t lists, float *totals) {
    int bits = 4;
    while ((size_t)1 << bits < 2 * items) bits++;
    uint32_t *first = calloc((size_t)1 << bits, sizeof *first);
    holder *holders = malloc((items * slots + 1) * sizeof *holders);
    bool allocated = first && holders;
    if (allocated) {
        uint32_t used = 0;
        for (uint32_t item = 0; item < items; item++) {
            for (size_t slot = 0; slot < slots; slot++) {
                uint64_t key = *item_keys++;
                if (!key) continue;
                uint32_t *head = first + bucket(key, bits);
                holders[++used] = (holder){key, item, *head};
                *head = used;
            }
        }
        for (size_t list = 0; list < lists; list++, totals += items)
            for (size_t left = lengths[list]; left; left--, keys++, amounts++)
                for (uint32_t at = first[bucket(*keys, bits)]; at; at = holders[at].next)
                    if (holders[at].key == *keys) totals[holders[at].item] += *amounts;
    }
    free(first);
    free(holders);
    return allocated;
}
