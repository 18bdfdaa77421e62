/* Symbols, arenas and low memory. */
#include "vm/support/arena.h"
#include "vm/support/low_memory.h"
#include "vm/support/sanitizer.h"
#include "vm/support/symbol.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void equal_text_gives_one_symbol(void **state) {
    assert_null(symbol_find("java/lang/Thing", 15));
    const Symbol *symbol = symbol_intern("java/lang/Thing;", 15);
    assert_string_equal(symbol->text, "java/lang/Thing");
    assert_int_equal(symbol->length, 15);
    assert_ptr_equal(symbol, symbol_of("java/lang/Thing"));
    assert_ptr_equal(symbol, symbol_find("java/lang/Thing", 15));
    assert_ptr_equal(symbol, SYMBOL("java/lang/Thing"));
    assert_ptr_not_equal(symbol, symbol_of("java/lang/Thin"));
    assert_string_equal(symbol_of("")->text, "");
}

static void only_unretained_transient_symbols_are_freed(void **state) {
    const Symbol *retained = symbol_retain(symbol_transient_of("retained"));
    const Symbol *promoted = symbol_transient_of("promoted");
    assert_ptr_equal(symbol_of("promoted"), promoted);
    symbol_transient_of("unused");
    symbols_free_unretained();
    assert_null(symbol_find("unused", 6));
    assert_ptr_equal(symbol_find("retained", 8), retained);

    symbol_release(retained);
    symbols_free_unretained();
    assert_null(symbol_find("retained", 8));
    assert_ptr_equal(symbol_find("promoted", 8), promoted);
}

enum { RACERS = 4, RACED_SYMBOLS = 100000 }; /* Enough to make the table grow several times. */

static void *intern_numbers(void *results) {
    for (int i = 0; i < RACED_SYMBOLS; i++) {
        char text[16];
        ((const Symbol **)results)[i] = symbol_intern(text, snprintf(text, sizeof text, "%d", i));
    }
    return NULL;
}

static void racing_threads_get_the_same_symbols(void **state) {
    static const Symbol *results[RACERS][RACED_SYMBOLS];
    pthread_t racers[RACERS];
    for (int i = 0; i < RACERS; i++)
        assert_int_equal(pthread_create(&racers[i], NULL, intern_numbers, results[i]), 0);
    for (int i = 0; i < RACERS; i++)
        pthread_join(racers[i], NULL);
    for (int i = 1; i < RACERS; i++)
        assert_memory_equal(results[0], results[i], sizeof results[0]);
    assert_string_equal(results[0][99999]->text, "99999");
}

/* Filling the block makes any later overlap show. */
static void check_zeroed_then_fill(char *block, size_t size) {
    assert_null(memchr(block, 0xff, size));
    memset(block, 0xff, size);
}

static void arena_blocks_are_zeroed_aligned_and_apart(void **state) {
    Arena arena = {0};
    for (size_t size = 0; size < 300000; size = size * 5 / 4 + 1) {
        char *block = arena_alloc(&arena, size);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % 8, 0);
        check_zeroed_then_fill(block, size);
        check_zeroed_then_fill(arena_alloc(&arena, 3), 3);
    }
    arena_free(&arena);
    assert_null(arena.chunks);
}

static void freed_low_blocks_come_back_zeroed(void **state) {
    for (size_t size = 1; size < 3 << 20; size = size * 9 / 8 + 1) {
        size_t used_before = low_bytes_used();
        char *block = low_alloc(size);
        assert_in_range((uintptr_t)block, 1, INT32_MAX - size);
        assert_int_equal((uintptr_t)block % 16, 0);
        assert_in_range(low_bytes_used() - used_before, size, (size + RED_ZONE_SIZE) * 17 / 16 + 15);
        check_zeroed_then_fill(block, size);
        low_free(block, size);
        assert_int_equal(low_bytes_used(), used_before);
        assert_ptr_equal(low_alloc(size), block);
        check_zeroed_then_fill(block, size);
    }
}

static void too_large_a_low_block_is_refused(void **state) {
    assert_null(low_alloc(INT32_MAX - (2 << 20)));
    assert_null(low_alloc(SIZE_MAX));
    assert_non_null(low_alloc(16));
}

static void reservations_go_around_other_mappings(void **state) {
    char *first = low_reserve(1 << 20, "a test");
    char *foreign =
        mmap(first - (3 << 20), 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    assert_ptr_not_equal(foreign, MAP_FAILED);
    char *second = low_reserve(8 << 20, "a test");
    assert_true(second + (8 << 20) <= foreign);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_text_gives_one_symbol),
        cmocka_unit_test(only_unretained_transient_symbols_are_freed),
        cmocka_unit_test(racing_threads_get_the_same_symbols),
        cmocka_unit_test(arena_blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(freed_low_blocks_come_back_zeroed),
        cmocka_unit_test(too_large_a_low_block_is_refused),
        cmocka_unit_test(reservations_go_around_other_mappings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
