#include "vm/heap/blocks.h"

#include "vm/heap/libgc.h"

#include <string.h>

BlockState block_states[HEAP_RANGE_END >> BLOCK_SHIFT];
uint8_t old_colour = 1, dead_colour;

uintptr_t block_before(uintptr_t end, BlockState state) {
    BlockState *first = block_state((void *)heap_start);
    const BlockState *found = memrchr(first, state, (size_t)(block_state((void *)end) - first));
    return found ? (uintptr_t)(found - block_states) << BLOCK_SHIFT : 0;
}

void blocks_clear_marks(void) {
    for (uintptr_t block = libgc_used_end() - BLOCK_SIZE; block >= heap_start; block -= BLOCK_SIZE) {
        BlockState *state = block_state((void *)block);
        if (*state == BLOCK_EMPTY)
            continue;
        if (*state == BLOCK_OLD)
            *state = BLOCK_UNSWEPT;
        prefetch_header_below(block);
        BlockHeader *header = block_header((void *)block);
        if (header->mark_count > 0) {
            memset(header->marks, 0, sizeof header->marks);
            header->mark_count = 0;
        }
    }
}

void blocks_await_sweep(void) {
    BlockState *end = block_state((void *)libgc_used_end());
    for (BlockState *state = block_state((void *)heap_start); state < end; state++)
        *state = *state == BLOCK_EMPTY ? BLOCK_EMPTY : BLOCK_UNSWEPT;
}

Object *object_containing(uintptr_t address) {
    if (address < heap_start || address >= libgc_used_end())
        return NULL;
    BlockHeader *header = block_header_if_used((void *)address);
    Object *object = header ? (Object *)block_cell_at(header, (void *)address) : NULL;
    if (!object || !(is_in_young_block(object) || cell_is_old(header, object)))
        return NULL;
    return cell_holds_object(object) ? object : NULL;
}
