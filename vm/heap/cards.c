/* The card table is a minor collection's record of where old objects may refer to young ones. Every survivor
 * becomes old, so each collection leaves all cards clean. */
#include "vm/heap/cards.h"

#include "vm/heap/blocks.h"
#include "vm/heap/libgc.h"
#include "vm/heap/tracer.h"
#include "vm/support/low_memory.h"

#include <string.h>

enum { CARD_SIZE = 1 << CARD_SHIFT, CARDS_PER_BLOCK = BLOCK_SIZE / CARD_SIZE };

Card *card_table;

void cards_initialize(void) {
    card_table = low_reserve((HEAP_RANGE_END >> CARD_SHIFT) * sizeof(Card), "the card table");
}

void card_mark_range(const void *first_slot, size_t bytes) {
    if (bytes == 0)
        return;
    uintptr_t last = ((uintptr_t)first_slot + bytes - 1) >> CARD_SHIFT;
    for (uintptr_t card = (uintptr_t)first_slot >> CARD_SHIFT; card <= last; card++)
        card_table[card].by_age[CARD_DIRTY] = CARD_DIRTY;
}

static void scan_card(Tracer *minor, Tracer *cycle, BlockHeader *header, const char *low) {
    const char *high = low + CARD_SIZE;
    size_t size = header->cell_size;
    const char *end = header->start + block_cell_count(header) * size;
    end = end < high ? end : high;
    for (char *cell = block_cell_at(header, low); cell && cell < end; cell += size) {
        if (!cell_is_old(header, cell))
            continue;
        tracer_scan(minor, (Object *)cell, low, high);
        if (cycle && *cell_mark(header, cell) == cycle->colour)
            tracer_scan(cycle, (Object *)cell, low, high);
    }
}

static void scan_block(Tracer *minor, Tracer *cycle, const char *block, const Card *cards) {
    BlockHeader *header = block_header_if_used(block);
    if (!header || header->mark_count == 0 || block_cell_kind(header) == CELL_LEAF)
        return;
    for (size_t i = 0; i < CARDS_PER_BLOCK; i++) {
        if (cards[i].by_age[CARD_DIRTY])
            scan_card(minor, cycle, header, block + i * CARD_SIZE);
    }
}

static Card *first_card(void) {
    return card_table + (HEAP_RANGE_START >> CARD_SHIFT);
}

static size_t bytes_from(const Card *card) {
    return (size_t)(card_table + (libgc_used_end() >> CARD_SHIFT) - card) * sizeof *card;
}

void cards_gather(Tracer *minor, Tracer *cycle) {
    Card *card = first_card();
    for (const char *dirty; (dirty = memchr(card, CARD_DIRTY, bytes_from(card))); card += CARDS_PER_BLOCK) {
        size_t index =
            (size_t)(dirty - (const char *)card_table) / sizeof *card / CARDS_PER_BLOCK * CARDS_PER_BLOCK;
        card = card_table + index;
        scan_block(minor, cycle, (const char *)(index << CARD_SHIFT), card);
        memset(card, 0, CARDS_PER_BLOCK * sizeof *card);
    }
}

void cards_clean(void) {
    memset(first_card(), 0, bytes_from(first_card()));
}
