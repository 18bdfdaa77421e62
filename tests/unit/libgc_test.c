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
static _Atomic int mark_calls;

static void mark_kept(void) {
    mark_calls++;
    if (kept)
        cell_try_mark(block_header(kept), kept);
}

static void do_nothing(void) {}

static void collect_keeping(void *cell) {
    kept = cell;
    libgc_collect(&(FullCollection){mark_kept, do_nothing});
}

static int start(void **state) {
    setenv("GC_DONT_GC", "1", true);
    limit = address_space_reserve(limit);
    libgc_start(limit, 2);
    return 0;
}

static size_t list_length(void **list) {
    size_t length = 0;
    for (; list; list = *list)
        length++;
    return length;
}

static void cells_come_a_zeroed_block_at_a_time_in_every_size_class(void **state) {
    static const char zeros[MAX_CELL_SIZE];
    for (CellKind kind = 0; kind < CELL_KIND_COUNT; kind++) {
        for (unsigned size_class = 2; size_class < SIZE_CLASS_COUNT; size_class++) {
            size_t size = size_class_bytes(size_class);
            void **first = libgc_take_cells(kind, size);
            assert_in_range((uintptr_t)first, HEAP_RANGE_START, libgc_used_end() - size);
            BlockHeader *header = block_header(first);
            assert_int_equal(header->cell_size, size);
            assert_int_equal(header->kind, GC_get_kind_and_size(first, NULL));
            assert_int_equal(header->descriptor == 0, kind == CELL_LEAF);
            assert_int_equal(list_length(first), block_cell_count(header));
            for (void **cell = first; cell; cell = *cell) {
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
    void **cell = libgc_take_cells(CELL_LEAF, 48);
    assert_true(cell_try_mark(block_header(cell), cell));
    assert_false(cell_try_mark(block_header(cell), cell));
    assert_true(GC_is_marked(cell));
    assert_false(GC_is_marked(*cell));
    GC_set_mark_bit(*cell);
    assert_true(cell_is_marked(*cell));
    assert_int_equal(block_header(cell)->mark_count, 2);
}

static void marks_stick_and_only_unmarked_cells_come_back(void **state) {
    void **cell = libgc_take_cells(CELL_SCANNED, 64);
    collect_keeping(cell);
    assert_true(cell_is_marked(cell));
    void **again = libgc_take_cells(CELL_SCANNED, 64);
    assert_ptr_equal(block_header(again), block_header(cell));
    assert_int_equal(list_length(again), BLOCK_SIZE / 64 - 1);
    collect_keeping(NULL);
    assert_null(block_header_if_used(cell));
}

static void libgc_accepts_a_block_that_changed_format(void **state) {
    BlockHeader *model = block_header(libgc_take_cells(CELL_SCANNED, 80));
    BlockFormat format = block_format(model);
    BlockHeader *header = block_header(libgc_take_cells(CELL_LEAF, 160));
    block_set_format(header, &format);
    assert_memory_equal(header->marks, model->marks, sizeof header->marks);
    char *cell = header->start + 3 * 80;
    assert_ptr_equal(GC_base(cell + 79), cell);
    collect_keeping(cell);
    void **list = libgc_take_cells(CELL_SCANNED, 80);
    assert_ptr_equal(block_header(list), header);
    assert_int_equal(list_length(list), BLOCK_SIZE / 80 - 1);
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
    libgc_free_large(start);
    assert_null(block_header_if_used(start));
    assert_null(block_header_if_used(start + size - 1));
}

static void a_collection_may_follow_a_failed_allocation(void **state) {
    void *cell = libgc_take_cells(CELL_LEAF, 112);
    assert_null(libgc_take_large(limit));
    collect_keeping(NULL);
    assert_null(block_header_if_used(cell));
}

static void reused_large_memory_is_zeroed(void **state) {
    char *start = libgc_take_large(3 * BLOCK_SIZE);
    memset(start, 1, 3 * BLOCK_SIZE);
    libgc_free_large(start);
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
    void *volatile local = global = libgc_take_cells(CELL_SCANNED, 96);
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

/* Returns only once a second marker has called it too. */
static void await_second_marker(void) {
    mark_calls++;
    while (mark_calls < 2)
        usleep(100);
}

static void markers_start_late_and_all_call_the_procedure(void **state) {
    assert_int_equal(GC_get_parallel(), 0);
    mark_calls = 0;
    libgc_collect(&(FullCollection){await_second_marker, do_nothing, .in_parallel = true});
    assert_int_equal(GC_get_parallel(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_come_a_zeroed_block_at_a_time_in_every_size_class),
        cmocka_unit_test(every_size_gets_the_smallest_class_that_fits),
        cmocka_unit_test(our_marks_are_libgcs),
        cmocka_unit_test(marks_stick_and_only_unmarked_cells_come_back),
        cmocka_unit_test(libgc_accepts_a_block_that_changed_format),
        cmocka_unit_test(a_large_object_is_found_from_any_address_and_stays_untouched),
        cmocka_unit_test(a_collection_may_follow_a_failed_allocation),
        cmocka_unit_test(reused_large_memory_is_zeroed),
        cmocka_unit_test(libgc_finds_no_root_of_its_own),
        cmocka_unit_test(any_thread_collects_and_no_signal_is_used),
        cmocka_unit_test(markers_start_late_and_all_call_the_procedure),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
