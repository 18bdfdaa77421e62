/* Each assumption that vm/heap/libgc_blocks.h and libgc.c make about libgc's internals. */
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_mark.h>

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmocka.h>

/* Large enough for two parts of the block index to share a bucket, unless a sanitizer shrinks the range. */
static size_t limit = (size_t)9 << 30;
static void *kept;

static void mark(void *cell) {
    *cell_mark(block_header(cell), cell) = 1;
    block_header(cell)->mark_count++;
}

static void mark_kept(void) {
    if (kept)
        mark(kept);
}

static void collect_keeping(void *cell) {
    kept = cell;
    libgc_collect(mark_kept);
}

static int start(void **state) {
    setenv("GC_DONT_GC", "1", true);
    limit = address_space_reserve(limit);
    libgc_start(limit);
    return 0;
}

static size_t list_length(void *list, size_t cell_size) {
    size_t length = 0;
    for (; list; list = next_free_cell(list, cell_size))
        length++;
    return length;
}

static void *take_cells(CellKind kind, size_t size) {
    static FreeLists lists;
    return nursery_take_cells(&lists, kind, size_class_of(size)).first;
}

static void cells_come_a_zeroed_block_at_a_time_in_every_size_class(void **state) {
    static const char zeros[MAX_CELL_SIZE];
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 2; size_class < SIZE_CLASS_COUNT; size_class++) {
            size_t size = size_class_bytes(size_class);
            void **first = take_cells(kind, size);
            assert_in_range((uintptr_t)first, heap_start, libgc_used_end() - size);
            BlockHeader *header = block_header(first);
            assert_int_equal(GC_size(first), size);
            assert_int_equal(block_cell_kind(header), kind);
            assert_memory_equal(header->marks, zeros, BLOCK_GRANULES);
            assert_int_equal(list_length(first, size), block_cell_count(header));
            for (void **cell = first; cell; cell = next_free_cell(cell, size)) {
                assert_ptr_equal(block_cell_at(header, (char *)cell + size - 1), GC_base(cell));
                assert_memory_equal(cell + 1, zeros, size - sizeof *cell);
            }
        }
    }
}

static void every_size_gets_the_smallest_class_that_fits(void **state) {
    for (size_t size = GRANULE_SIZE + 1; size <= MAX_CELL_SIZE; size++) {
        unsigned size_class = size_class_of(size);
        assert_true(size_class < SIZE_CLASS_COUNT);
        assert_in_range(size, size_class_bytes(size_class - 1) + 1, size_class_bytes(size_class));
    }
}

static void our_marks_are_libgcs(void **state) {
    void **cell = take_cells(CELL_LEAF, 48);
    mark(cell);
    assert_true(GC_is_marked(cell));
    assert_false(GC_is_marked(next_free_cell(cell, 48)));
    GC_set_mark_bit(next_free_cell(cell, 48));
    assert_true(cell_is_old(block_header(cell), next_free_cell(cell, 48)));
    assert_int_equal(block_header(cell)->mark_count, 2);
}

static void a_collection_frees_unmarked_blocks_and_leaves_the_others_alone(void **state) {
    char *cell = (char *)take_cells(CELL_SCANNED, 80) + 3 * 80;
    BlockHeader *header = block_header(cell);
    memset(header->start, 1, BLOCK_SIZE);
    collect_keeping(cell);
    assert_true(cell_is_old(header, cell));
    assert_int_equal(header->mark_count, 1);
    assert_int_equal(*block_end_mark(header), 1);
    assert_ptr_not_equal(libgc_take_block(), header);
    assert_null(memchr(header->start, 0, BLOCK_SIZE));
    collect_keeping(NULL);
    assert_null(block_header_if_used(cell));
}

static void a_block_of_cells_can_be_freed_and_its_pages_released(void **state) {
    char *cell = take_cells(CELL_LEAF, 160);
    size_t free_before = GC_get_free_bytes();
    libgc_free(block_header(cell));
    assert_null(block_header_if_used(cell));
    assert_int_equal(GC_get_free_bytes(), free_before + BLOCK_SIZE);
    libgc_release_free_pages();
    unsigned char is_resident;
    mincore(cell, BLOCK_SIZE, &is_resident);
    assert_int_equal(is_resident & 1, 0);
}

static void a_large_object_is_found_from_any_address_and_stays_untouched(void **state) {
    size_t size = limit / 16 * 15 & -(size_t)BLOCK_SIZE;
    char *start = libgc_take_large(size);
    char *beyond = libgc_take_large(1 << 20);
    assert_true(block_is_large(block_header(start)));
    assert_ptr_equal(block_header_if_used(start + size - 1), block_header(start));
    assert_ptr_equal(block_header(beyond)->start, beyond);
    unsigned char is_resident;
    mincore(start + (size / 2 & -(size_t)BLOCK_SIZE), BLOCK_SIZE, &is_resident);
    assert_int_equal(is_resident & 1, 0);

    GC_word collections = GC_get_gc_no();
    assert_null(libgc_take_large(size));
    assert_int_equal(GC_get_gc_no(), collections);
    libgc_free(block_header(start));
    assert_null(block_header_if_used(start));
    assert_null(block_header_if_used(start + size - 1));
}

static void a_collection_may_follow_a_failed_allocation(void **state) {
    void *cell = take_cells(CELL_LEAF, 112);
    assert_null(libgc_take_large(limit));
    collect_keeping(NULL);
    assert_null(block_header_if_used(cell));
}

static void reused_large_memory_is_zeroed(void **state) {
    char *start = libgc_take_large(3 * BLOCK_SIZE);
    memset(start, 1, 3 * BLOCK_SIZE);
    libgc_free(block_header(start));
    assert_ptr_equal(libgc_take_large(3 * BLOCK_SIZE), start);
    assert_null(memchr(start, 1, 3 * BLOCK_SIZE));
}

static __attribute__((noinline)) void litter_stack(void *word) {
    void *volatile litter[2048];
    for (size_t i = 0; i < COUNT_OF(litter); i++)
        litter[i] = word;
}

static void libgc_finds_no_root_of_its_own(void **state) {
    static void *volatile global;
    void *volatile local = global = take_cells(CELL_SCANNED, 96);
    litter_stack(local);
    collect_keeping(NULL);
    assert_null(block_header_if_used(global));
}

static void *collect_here(void *unused) {
    collect_keeping(NULL);
    return NULL;
}

/* Were this thread known to libgc, the other's collection would send it a signal that ends the process. */
static void any_thread_collects_and_no_signal_is_used(void **state) {
    struct sigaction action;
    sigaction(GC_get_suspend_signal(), NULL, &action);
    assert_true(action.sa_handler == SIG_DFL);
    GC_word collections = GC_get_gc_no();
    pthread_t other;
    pthread_create(&other, NULL, collect_here, NULL);
    pthread_join(other, NULL);
    assert_int_equal(GC_get_gc_no(), collections + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_come_a_zeroed_block_at_a_time_in_every_size_class),
        cmocka_unit_test(every_size_gets_the_smallest_class_that_fits),
        cmocka_unit_test(our_marks_are_libgcs),
        cmocka_unit_test(a_collection_frees_unmarked_blocks_and_leaves_the_others_alone),
        cmocka_unit_test(a_block_of_cells_can_be_freed_and_its_pages_released),
        cmocka_unit_test(a_large_object_is_found_from_any_address_and_stays_untouched),
        cmocka_unit_test(a_collection_may_follow_a_failed_allocation),
        cmocka_unit_test(reused_large_memory_is_zeroed),
        cmocka_unit_test(libgc_finds_no_root_of_its_own),
        cmocka_unit_test(any_thread_collects_and_no_signal_is_used),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
