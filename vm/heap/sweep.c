#include "vm/heap/sweep.h"

#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/support/containers.h"

static uintptr_t unswept_end;
static BlockHeader **with_room;

void sweep_begin(void) {
    arrfree(with_room);
    nursery_forget_used_blocks();
    blocks_await_sweep();
    unswept_end = libgc_used_end();
}

static void clear_dead_marks(BlockHeader *header) {
    uint8_t live = old_colour;
    uint16_t count = 0;
    *block_end_mark(header) = 0;
    for (size_t i = 0; i < BLOCK_GRANULES; i++) {
        bool is_live = header->marks[i] == live;
        header->marks[i] = is_live ? live : 0;
        count += is_live;
    }
    header->mark_count = count;
}

static void sweep_block(BlockHeader *header) {
    clear_dead_marks(header);
    *block_state(header->start) = header->mark_count > 0 ? BLOCK_OLD : BLOCK_EMPTY;
    if (header->mark_count == 0)
        libgc_free(header);
    else if (block_has_room(header))
        arrput(with_room, header);
}

bool sweep_some(size_t block_count) {
    for (; block_count > 0; block_count--) {
        unswept_end = block_before(unswept_end, BLOCK_UNSWEPT);
        if (!unswept_end)
            return true;
        prefetch_header_below(unswept_end);
        BlockHeader *header = block_header((void *)unswept_end);
        /* After one of its own collections, libgc has already freed the empty blocks. */
        if (block_is_in_use(header))
            sweep_block(header);
        else
            *block_state((void *)unswept_end) = BLOCK_EMPTY;
    }
    return false;
}

void sweep_deliver(void) {
    for (ptrdiff_t i = 0; i < arrlen(with_room); i++)
        nursery_adopt(with_room[i]);
    arrfree(with_room);
}
