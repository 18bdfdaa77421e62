/* The options have already refused sizes that are too small or that contradict each other. */
#include "vm/heap/heap_limits.h"

#include "vm/heap/address_space.h"
#include "vm/support/cgroup.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"

#include <sys/param.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, SMALLEST_DEFAULT_LIMIT = 8 * MEGABYTE };

/* The machine's memory, or the container's under cgroup v2 or v1. */
static size_t available_memory(void) {
    long container = cgroup_memory_limit("");
    return (size_t)MIN(container, sysconf(_SC_PHYS_PAGES) * getpagesize());
}

static size_t default_limit(void) {
    size_t share = (size_t)((double)available_memory() * flags.max_ram_percentage / 100);
    return MAX(MAX(share, SMALLEST_DEFAULT_LIMIT), flags.initial_heap_size);
}

void heap_limits_settle(void) {
    size_t wanted = flags.max_heap_size ?: default_limit();
    size_t asked = flags.max_heap_size ?: flags.initial_heap_size;
    size_t limit = address_space_reserve(align_up(MIN(wanted, HEAP_RANGE_END), MEGABYTE));
    if (limit < asked)
        vm_warn("Lowering the heap limit from %zu MB to %zu MB, the most that fits in "
                "the heap's address space",
                asked / MEGABYTE, limit / MEGABYTE);
    if (!flags.max_heap_size)
        flag_find("MaxHeapSize")->origin = FLAG_FROM_ERGONOMICS;
    flags.max_heap_size = limit;
    flags.initial_heap_size = MIN(flags.initial_heap_size, limit);
}
