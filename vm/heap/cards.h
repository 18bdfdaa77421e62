/* The store barrier. Each store of a reference dirties the card that holds the slot, or in an instance
 * the card of its start, with no safepoint between the two. The table covers all addresses below 32 GB.
 *
 * Only stores into old objects matter, but young and old ones share cards. So a card is two bytes, and
 * compiled code stores the bit OBJECT_IS_PINNED, which every old object has, at that index, with no branch.
 * The interpreter and array copies test the bit. */
#pragma once

#include "vm/support/basics.h"

enum { CARD_SHIFT = 9, CARD_DIRTY = 1 };

typedef struct Card {
    uint8_t by_pin[2];
} Card;

extern Card *card_table; /* In low memory; indexed by address >> CARD_SHIFT. */

static inline void card_mark(const void *slot) {
    card_table[(uintptr_t)slot >> CARD_SHIFT].by_pin[CARD_DIRTY] = CARD_DIRTY;
}

void card_mark_range(const void *first_slot, size_t bytes);

/* For a root: the collection that is under way leaves the card of this instance dirty. */
void cards_keep_dirty(const void *instance);

/* The rest is for the collector. */
typedef struct Tracer Tracer;

void cards_initialize(void);
void cards_clean(void);

/* Before a minor collection marks: adds what the old objects on dirty cards refer to, and cleans the cards.
 * If a cycle is marking, its tracer gets the same for the objects that it has repainted. */
void cards_gather(Tracer *minor, Tracer *cycle);
