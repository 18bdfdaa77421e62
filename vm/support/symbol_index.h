/* Permanent symbols in a table of a fixed size, which lies with them in one block and can be kept in a file.
 */
#pragma once

#include "vm/support/arena.h"
#include "vm/support/symbol.h"

#include <string.h>

typedef struct SymbolSlot {
    uint32_t hash;
    uint32_t offset; /* Of the symbol, from the index; 0 if the slot is empty. */
} SymbolSlot;

typedef struct SymbolIndex {
    uint32_t mask;
    SymbolSlot slots[];
} SymbolIndex;

/* The slot that has the text, or else the empty one where it belongs. */
static inline const SymbolSlot *symbol_index_slot(const SymbolIndex *index, uint32_t hash, const char *text,
                                                  size_t length) {
    for (uint32_t at = hash;; at++) {
        const SymbolSlot *slot = &index->slots[at & index->mask];
        const Symbol *symbol = (const Symbol *)((const char *)index + slot->offset);
        if (!slot->offset ||
            (slot->hash == hash && symbol->length == length && memcmp(symbol->text, text, length) == 0))
            return slot;
    }
}

static inline const Symbol *symbol_index_at(const SymbolIndex *index, const SymbolSlot *slot) {
    return slot->offset ? (const Symbol *)((const char *)index + slot->offset) : NULL;
}

/* With room for all the symbols that exist now. The arena must give out rising addresses. */
SymbolIndex *symbol_index_new(Arena *arena);

/* The index's copy of a permanent symbol, made if need be. NULL stays NULL. */
const Symbol *symbol_index_copy(SymbolIndex *index, Arena *arena, const Symbol *symbol);
