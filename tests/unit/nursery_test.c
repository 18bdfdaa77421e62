/* How the empty blocks are shared between threads and survivors. */
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/support/flags.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { LIMIT = 8 << 20, SIZE_CLASS = 2 };

/* Returns the bytes that a thread could take. */
static size_t fill_heap(void) {
    FreeLists lists = {0};
    size_t bytes = 0;
    for (Supply supply; (supply = nursery_take_cells(&lists, CELL_LEAF, SIZE_CLASS)).first;)
        bytes += supply.bytes;
    return bytes;
}

static void survivors_that_found_no_room_reserve_none(void **state) {
    flags.max_heap_size = (int64_t)address_space_reserve(LIMIT);
    libgc_start(LIMIT);
    size_t capacity = fill_heap();
    for (int i = 0; i < LIMIT / BLOCK_SIZE; i++)
        assert_null(nursery_take_for_survivors(CELL_LEAF, SIZE_CLASS));
    nursery_recycle();
    nursery_trim(LIMIT);
    assert_true(fill_heap() > capacity / 8 * 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(survivors_that_found_no_room_reserve_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
