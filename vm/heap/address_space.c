/* Pages are handed out in address order and never taken back; libgc releases idle ones with madvise. */
#include "vm/heap/address_space.h"

#include "vm/heap/alias_fence.h"
#include "vm/support/fatal.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>

enum {
    HUGE_PAGE = 2 << 20,
    HEAP_BYTES_PER_HEADER_BYTE = 10, /* libgc keeps about 350 bytes for each block of 4096. */
    HEAP_ON_SMALL_PAGES = 8 << 20,
    FIXED_OVERHEAD = 8 << 20,
    SMALLEST_LOWERED_LIMIT = 16 << 20,
    LARGEST_FENCED = 1 << 30,
};

uintptr_t heap_start = HEAP_RANGE_START;
static char *next, *end;

static size_t reservation_for(size_t limit) {
    return align_up(limit + limit / HEAP_BYTES_PER_HEADER_BYTE + FIXED_OVERHEAD, HUGE_PAGE);
}

static size_t largest_limit(void) {
    size_t room = HEAP_RANGE_END - HEAP_RANGE_START - FIXED_OVERHEAD - HUGE_PAGE;
    return room / (HEAP_BYTES_PER_HEADER_BYTE + 1) * HEAP_BYTES_PER_HEADER_BYTE & -(size_t)HUGE_PAGE;
}

/* The first place where no native pointer can read as a reference to the part of the heap that is used most.
 * A heap that fills the range has no choice, and where addresses are rationed none are spent on fences. */
static uintptr_t choose_start(size_t size) {
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        return HEAP_RANGE_START;
    for (uintptr_t start = HEAP_RANGE_START; start + size <= HEAP_RANGE_END; start += LARGEST_FENCED) {
        if (alias_fence_raise(start, MIN(size, LARGEST_FENCED)))
            return start;
    }
    return HEAP_RANGE_START;
}

static bool try_reserve(size_t size) {
    next = mmap((void *)heap_start, size, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    if (next == MAP_FAILED)
        return false;
    end = next + size;
    return true;
}

size_t address_space_reserve(size_t limit) {
    if (limit > largest_limit())
        limit = largest_limit();
    heap_start = choose_start(reservation_for(limit));
    while (!try_reserve(reservation_for(limit))) {
        limit = limit / 2 & -(size_t)HUGE_PAGE;
        if (limit < SMALLEST_LOWERED_LIMIT)
            fatal_at_start("Could not reserve enough space for object heap: %s", strerror(errno));
    }
    return limit;
}

bool address_space_contains(uintptr_t address) {
    return address >= heap_start && address < (uintptr_t)end;
}

/* A very small program stays on small pages: a huge one costs 2 MB of RSS, and in a virtual machine whose
 * host takes free memory back, 5 ms to touch. A kernel without huge pages refuses the advice, which does no
 * harm.
 */
static void advise_huge_pages(char *start, char *stop) {
    start = (char *)align_up((uintptr_t)start, HUGE_PAGE);
    if (start < stop)
        madvise(start, (size_t)(stop - start), MADV_HUGEPAGE);
}

void *address_space_take(size_t size) {
    if (size > (size_t)(end - next))
        return NULL;
    char *start = next;
    next += size;
    if (size > HEAP_ON_SMALL_PAGES) { /* Only the heap is this large; the block headers follow it. */
        advise_huge_pages(start + HEAP_ON_SMALL_PAGES, next);
        advise_huge_pages(next + HEAP_ON_SMALL_PAGES / HEAP_BYTES_PER_HEADER_BYTE, end);
    }
    return start;
}
