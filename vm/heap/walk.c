#include "vm/heap/walk.h"

#include "vm/heap/blocks.h"
#include "vm/heap/libgc.h"

bool heap_has_object_at(const void *address) {
    return object_containing((uintptr_t)address) == address;
}

void heap_for_each_object(void (*visit)(Object *object, void *context), void *context) {
    for (char *block = (char *)heap_start; block < (char *)libgc_used_end(); block += BLOCK_SIZE) {
        BlockHeader *header = block_header_if_used(block);
        if (!header || header->start != block)
            continue;
        bool is_young = is_in_young_block(block);
        for (uint32_t i = 0; i < block_cell_count(header); i++) {
            char *cell = block + i * header->cell_size;
            if ((is_young || cell_is_old(header, cell)) && cell_holds_object(cell))
                visit((Object *)cell, context);
        }
    }
}
