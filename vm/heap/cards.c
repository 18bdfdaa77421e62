/* The card table is a minor collection's record of where old objects may refer to young ones. Every survivor
 * becomes old, so each collection leaves all cards clean. */
#include "vm/heap/cards.h"

#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/tracer.h"
#include "vm/support/low_memory.h"

#include <string.h>

enum { CARD_SIZE = 1 << CARD_SHIFT, CARDS_PER_BLOCK = BLOCK_SIZE / CARD_SIZE };

uint8_t *card_table;

void cards_initialize(void) {
    card_table = low_reserve(HEAP_RANGE_END >> CARD_SHIFT, "the card table");
}

void card_mark_range(const void *first_slot, size_t bytes) {
    if (bytes == 0)
        return;
    uintptr_t first = (uintptr_t)first_slot >> CARD_SHIFT;
    uintptr_t last = ((uintptr_t)first_slot + bytes - 1) >> CARD_SHIFT;
    card_table[first] = card_table[last] = CARD_DIRTY;
    if (last - first > 1)
        memset(card_table + first, CARD_DIRTY, last - first);
}

static void scan_card(Tracer *tracer, BlockHeader *header, const char *low) {
    const char *high = low + CARD_SIZE;
    size_t size = header->cell_size;
    const char *end = header->start + block_cell_count(header) * size;
    end = end < high ? end : high;
    for (char *cell = block_cell_at(header, low); cell && cell < end; cell += size) {
        if (*cell_mark(header, cell) && cell_holds_object(cell))
            tracer_scan(tracer, (Object *)cell, low, high);
    }
}

/* Most dirty cards lie in blocks with no old object. */
static void scan_block(Tracer *tracer, const char *block, const uint8_t *cards) {
    BlockHeader *header = block_header_if_used(block);
    if (!header || header->mark_count == 0 || !header->descriptor)
        return;
    for (size_t i = 0; i < CARDS_PER_BLOCK; i++) {
        if (cards[i])
            scan_card(tracer, header, block + i * CARD_SIZE);
    }
}

static uint8_t *first_card(void) {
    return card_table + (HEAP_RANGE_START >> CARD_SHIFT);
}

static uint8_t *end_of_cards(void) {
    return card_table + (libgc_used_end() >> CARD_SHIFT);
}

void cards_gather(Tracer *tracer) {
    uint8_t *card = first_card(), *end = end_of_cards();
    while ((card = memchr(card, CARD_DIRTY, (size_t)(end - card)))) {
        card -= (card - card_table) % CARDS_PER_BLOCK;
        scan_block(tracer, (const char *)((uintptr_t)(card - card_table) << CARD_SHIFT), card);
        memset(card, 0, CARDS_PER_BLOCK);
        card += CARDS_PER_BLOCK;
    }
}

void cards_clean(void) {
    memset(first_card(), 0, (size_t)(end_of_cards() - first_card()));
}
