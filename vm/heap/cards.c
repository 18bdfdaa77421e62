/* The card table is a minor collection's record of where old objects may refer to young ones. Every survivor
 * becomes old, so each collection cleans all the cards. */
#include "vm/heap/cards.h"

#include "vm/heap/blocks.h"
#include "vm/heap/libgc.h"
#include "vm/heap/tracer.h"
#include "vm/support/containers.h"
#include "vm/support/low_memory.h"

#include <string.h>

enum { CARD_SIZE = 1 << CARD_SHIFT, PREFETCH_DISTANCE = 4 };

Card *card_table;

static const void **kept_dirty;

void cards_initialize(void) {
    card_table = low_reserve((HEAP_RANGE_END >> CARD_SHIFT) * sizeof(Card), "the card table");
}

void card_mark_range(const void *first_slot, size_t bytes) {
    if (bytes == 0)
        return;
    uintptr_t last = ((uintptr_t)first_slot + bytes - 1) >> CARD_SHIFT;
    for (uintptr_t card = (uintptr_t)first_slot >> CARD_SHIFT; card <= last; card++)
        card_table[card].by_pin[CARD_DIRTY] = CARD_DIRTY;
}

void cards_keep_dirty(const void *instance) {
    arrput(kept_dirty, instance);
}

static void mark_those_kept_dirty(void) {
    while (arrlen(kept_dirty) > 0)
        card_mark(arrpop(kept_dirty));
}

static void scan_card(Tracer *minor, Tracer *cycle, const char *low) {
    BlockHeader *header = block_header_if_used(low);
    if (!header || header->mark_count == 0 || block_cell_kind(header) == CELL_LEAF)
        return;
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

static void prefetch_card(const char *low) {
    prefetch_header_at(low, offsetof(BlockHeader, cell_size));
    prefetch_header_at(low, offsetof(BlockHeader, marks) + (uintptr_t)low % BLOCK_SIZE / GRANULE_SIZE);
    for (size_t offset = 0; offset < CARD_SIZE; offset += CACHE_LINE_SIZE)
        __builtin_prefetch(low + offset);
}

static Card *first_card(void) {
    return card_table + (heap_start >> CARD_SHIFT);
}

static size_t bytes_from(const Card *card) {
    return (size_t)(card_table + (libgc_used_end() >> CARD_SHIFT) - card) * sizeof *card;
}

void cards_gather(Tracer *minor, Tracer *cycle) {
    const char *queue[PREFETCH_DISTANCE];
    size_t entered = 0, left = 0;
    Card *card = first_card();
    for (const char *dirty; (dirty = memchr(card, CARD_DIRTY, bytes_from(card))); card++) {
        size_t index = (size_t)(dirty - (const char *)card_table) / sizeof *card;
        card = card_table + index;
        *card = (Card){0};
        if (entered - left == PREFETCH_DISTANCE)
            scan_card(minor, cycle, queue[left++ % PREFETCH_DISTANCE]);
        const char *low = (const char *)(index << CARD_SHIFT);
        prefetch_card(low);
        queue[entered++ % PREFETCH_DISTANCE] = low;
    }
    while (left < entered)
        scan_card(minor, cycle, queue[left++ % PREFETCH_DISTANCE]);
    mark_those_kept_dirty();
}

void cards_clean(void) {
    memset(first_card(), 0, bytes_from(first_card()));
    mark_those_kept_dirty();
}
