/* The store barrier. Each store of a reference dirties the card that holds the slot (not the start of
 * its object), with no safepoint between the two. The table covers all addresses below 32 GB. */
#pragma once

#include "vm/support/basics.h"

enum { CARD_SHIFT = 9, CARD_DIRTY = 1 };

extern uint8_t *card_table; /* In low memory; indexed by address >> CARD_SHIFT. */

static inline void card_mark(const void *slot) {
    card_table[(uintptr_t)slot >> CARD_SHIFT] = CARD_DIRTY;
}

void card_mark_range(const void *first_slot, size_t bytes);

/* The rest is for the collector. */
typedef struct Tracer Tracer;

void cards_initialize(void);
void cards_clean(void);

/* Before any marking: adds what the old objects on dirty cards refer to, and cleans the cards. */
void cards_gather(Tracer *tracer);
