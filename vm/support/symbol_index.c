#include "vm/support/symbol_index.h"

SymbolIndex *symbol_index_new(Arena *arena) {
    size_t capacity = 2;
    while (capacity < symbol_count() * 3 / 2)
        capacity *= 2;
    SymbolIndex *index = arena_alloc(arena, sizeof *index + capacity * sizeof(SymbolSlot));
    index->mask = (uint32_t)capacity - 1;
    return index;
}

const Symbol *symbol_index_copy(SymbolIndex *index, Arena *arena, const Symbol *symbol) {
    if (!symbol)
        return NULL;
    SymbolSlot *slot = (SymbolSlot *)symbol_index_slot(index, symbol->hash, symbol->text, symbol->length);
    if (!slot->offset) {
        const char *copy = arena_copy(arena, symbol, sizeof *symbol + symbol->length + 1);
        *slot = (SymbolSlot){symbol->hash, (uint32_t)(copy - (const char *)index)};
    }
    return symbol_index_at(index, slot);
}
