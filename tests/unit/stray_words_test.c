/* The defences against stray words of native stacks. */
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/shunned_blocks.h"
#include "vm/support/flags.h"
#include "vm/support/sanitizer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>

#include <cmocka.h>

enum { LIMIT = 64 << 20, LOOKAHEAD_BLOCKS = 8 };

static int start(void **state) {
    flags.max_heap_size = (int64_t)address_space_reserve(LIMIT);
    libgc_start(LIMIT);
    return 0;
}

/* Shuns a block that is soon to be handed out, and says whether it was. */
static bool is_handed_out_when_shunned(CellKind kind) {
    FreeLists lists = {0};
    uintptr_t block = libgc_used_end() + BLOCK_SIZE;
    shunned_blocks_forget();
    shun_block_of(block + 48);
    bool is_handed_out = false;
    for (int i = 0; i < LOOKAHEAD_BLOCKS; i++) {
        Supply supply = nursery_take_cells(&lists, kind, 2);
        assert_non_null(supply.first);
        is_handed_out |= (uintptr_t)supply.first == block;
    }
    assert_true(libgc_used_end() > block);
    return is_handed_out;
}

static void only_leaves_get_a_shunned_block(void **state) {
    assert_false(is_handed_out_when_shunned(CELL_SCANNED));
    assert_true(is_handed_out_when_shunned(CELL_LEAF));
}

static void little_of_the_heap_is_shunned(void **state) {
    shunned_blocks_forget();
    size_t count = 0;
    for (uintptr_t block = heap_start; block < heap_start + LIMIT; block += BLOCK_SIZE) {
        shun_block_of(block);
        count += block_is_shunned((void *)block);
    }
    assert_int_equal(count * BLOCK_SIZE, LIMIT / 64);
    shunned_blocks_forget();
    assert_false(block_is_shunned((void *)heap_start));
}

static void no_mapping_reads_as_a_reference(void **state) {
    enum { PIECE = 1 << 20, PIECE_COUNT = 8192 };
    if (IS_SANITIZED)
        skip(); /* AddressSanitizer's own heap lies where the fences would. */
    for (int i = 0; i < PIECE_COUNT; i++) {
        char *piece = mmap(NULL, PIECE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        assert_ptr_not_equal(piece, MAP_FAILED);
        assert_false(address_space_contains((uintptr_t)ref_decode((Ref)(uintptr_t)piece)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_leaves_get_a_shunned_block),
        cmocka_unit_test(little_of_the_heap_is_shunned),
        cmocka_unit_test(no_mapping_reads_as_a_reference),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
