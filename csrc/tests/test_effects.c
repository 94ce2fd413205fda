#include "check.h"
#include "effects.h"

enum { ITEMS = 300, SLOTS = 3, LISTS = 4, EFFECTS = 90 };

static uint64_t random_key(void) { return (uint64_t)(40 * (1 + random_number())); }

int main(void) {
    uint64_t item_keys[ITEMS * SLOTS], keys[EFFECTS];
    float amounts[EFFECTS], totals[LISTS * ITEMS] = {0};
    size_t lengths[LISTS] = {50, 0, 39, 1};
    for (size_t at = 0; at < ITEMS * SLOTS; at++) item_keys[at] = random_key();
    for (size_t at = 0; at < EFFECTS; at++) keys[at] = random_key(), amounts[at] = (float)at;
    keys[3] = 0;

    for (size_t failing = 1; failing <= 2; failing++) {
        failing_allocation = failing;
        CHECK(!effects_add(item_keys, ITEMS, SLOTS, keys, amounts, lengths, LISTS, totals));
    }
    CHECK(effects_add(NULL, 0, SLOTS, keys, amounts, lengths, LISTS, totals));
    CHECK(effects_add(item_keys, ITEMS, SLOTS, keys, amounts, lengths, LISTS, totals));

    for (size_t list = 0, first = 0; list < LISTS; first += lengths[list++])
        for (size_t item = 0; item < ITEMS; item++) {
            float expected = 0;
            for (size_t at = first; at < first + lengths[list]; at++)
                for (size_t slot = 0; slot < SLOTS; slot++)
                    if (keys[at] && keys[at] == item_keys[item * SLOTS + slot])
                        expected += amounts[at];
            CHECK(totals[list * ITEMS + item] == expected);
        }
}
