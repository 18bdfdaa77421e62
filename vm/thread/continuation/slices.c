#include "vm/thread/continuation/slices.h"

#include "vm/support/containers.h"
#include "vm/support/fatal.h"
#include "vm/support/sanitizer.h"
#include "vm/thread/stack.h"

#include <sys/mman.h>

enum {
    SLICES_PER_MAPPING = 256,
    PAGE = 4096,
    /* Slices begin their use at different pages, or all would compete for one set of the TLB. */
    COLOURS = 64,
    NATIVE_SHARE_OF_PAGE = 2816,
};

static size_t java_size(void) {
    return stack_java_size(0);
}

/* A multiple of the colours' span, so that an address tells its slice's start. */
static size_t slice_size(void) {
    size_t size = stack_native_size(java_size()) + stack_interpreter_size(java_size());
    return align_up(size, COLOURS * PAGE) + 2 * COLOURS * PAGE;
}

static size_t room_below(void) {
    return align_up(stack_native_size(java_size()), COLOURS * PAGE);
}

static char *start_of(const Thread *thread) {
    return (char *)((uintptr_t)thread / (COLOURS * PAGE) * (COLOURS * PAGE)) - room_below();
}

static char *map(char *address, size_t size) {
    int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED : 0);
    char *start = mmap(address, size, PROT_READ | PROT_WRITE, kind, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    madvise(start, size, MADV_NOHUGEPAGE);
    return start;
}

Thread *slice_new(void) {
    static char *next;
    static unsigned left;
    if (left == 0) {
        char *mapping = map(NULL, SLICES_PER_MAPPING * slice_size() + COLOURS * PAGE);
        if (!mapping)
            return NULL;
        next = (char *)align_up((uintptr_t)mapping, COLOURS * PAGE);
        left = SLICES_PER_MAPPING;
    }
    char *start = next;
    next += slice_size();
    return (Thread *)(start + room_below() + (size_t)(--left % COLOURS) * PAGE + NATIVE_SHARE_OF_PAGE);
}

void slice_set_bounds(Thread *thread) {
    size_t size = java_size();
    stack_set_native(thread, (char *)thread - stack_native_size(size), stack_native_size(size));
    stack_set_interpreter(thread, (char *)(thread + 1), size);
}

void slice_unpoison_frames(const Thread *thread) {
    unpoison((void *)thread->saved.stack_pointer, thread->stack_top - thread->saved.stack_pointer);
}

static int lowest_first(const void *left, const void *right) {
    const Thread *one = *(Thread *const *)left, *other = *(Thread *const *)right;
    return (one > other) - (one < other);
}

/* MADV_DONTNEED would leave a page table for each slice, which is as large as the stack in it. */
void slices_release(Thread **threads) {
    size_t count = arrlenu(threads), size = slice_size();
    if (count > 0)
        qsort((void *)threads, count, sizeof *threads, lowest_first);
    for (size_t i = 0; i < count;) {
        char *start = start_of(threads[i]), *end = start;
        for (; i < count && start_of(threads[i]) == end; i++)
            end += size;
        if (!map(start, (size_t)(end - start)))
            fatal("cannot release the stacks of virtual threads: %m");
    }
}
