/* Sparse effects: amounts that belong to one item, or to the few items with a rare level. */
#ifndef RATHER_EFFECTS_H
#define RATHER_EFFECTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `item_keys` is items x slots, with 0 in an unused slot. List l is the next lengths[l] entries
 * of `keys` and `amounts`; each amount is added to totals[l * items + i] for every item i that
 * has its key. Returns false, having added nothing, when out of memory. */
bool effects_add(const uint64_t *item_keys, size_t items, size_t slots, const uint64_t *keys,
                 const float *amounts, const size_t *lengths, size_t lists, float *totals);

#endif
