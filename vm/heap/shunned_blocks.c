#include "vm/heap/shunned_blocks.h"

#include "vm/heap/address_space.h"
#include "vm/heap/libgc_blocks.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"

/* Many threads' stale words must not take much of a small heap. */
enum { HEAP_BLOCKS_PER_SHUNNED = 64 };

static uint8_t bits[(HEAP_RANGE_END >> BLOCK_SHIFT) / 8];
static uint32_t *shunned; /* The blocks' numbers, in an stb_ds array. */

void shunned_blocks_forget(void) {
    while (arrlen(shunned) > 0)
        bits[arrpop(shunned) / 8] = 0;
}

void shun_block_of(uintptr_t address) {
    uint32_t block = (uint32_t)(address >> BLOCK_SHIFT);
    size_t most = (size_t)flags.max_heap_size / BLOCK_SIZE / HEAP_BLOCKS_PER_SHUNNED;
    if (!address_space_contains(address) || block_is_shunned((void *)address) || arrlenu(shunned) >= most)
        return;
    bits[block / 8] |= 1 << block % 8;
    arrput(shunned, block);
}

bool block_is_shunned(const void *start) {
    uintptr_t block = (uintptr_t)start >> BLOCK_SHIFT;
    return bits[block / 8] >> block % 8 & 1;
}
