/* The options have already refused sizes that are too small or that contradict each other. */
#include "vm/heap/heap_limits.h"

#include "vm/heap/address_space.h"
#include "vm/support/cgroup.h"
#include "vm/support/embedder.h"
#include "vm/support/flags.h"

#include <sys/param.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, SMALLEST_DEFAULT_LIMIT = 8 * MEGABYTE, SMALL_HEAP = 125 * MEGABYTE };

size_t heap_limits_memory(void) {
    return flags.max_ram ?: (size_t)MIN(cgroup_limits().memory, sysconf(_SC_PHYS_PAGES) * getpagesize());
}

static size_t share_of_memory(double percentage) {
    return (size_t)MIN((double)heap_limits_memory() * percentage / 100, (double)HEAP_RANGE_END);
}

/* On a small machine the heap gets a larger share, up to the size of a small heap. */
static size_t default_limit(void) {
    if (flag_find("MaxRAMPercentage")->origin == FLAG_FROM_DEFAULT)
        flags.max_ram_percentage = 100.0 / (double)flags.max_ram_fraction;
    size_t share = share_of_memory(flags.max_ram_percentage);
    size_t small_share = share_of_memory(flags.min_ram_percentage);
    size_t least = MAX(SMALLEST_DEFAULT_LIMIT, flags.initial_heap_size);
    return MAX(MAX(share, MIN(small_share, SMALL_HEAP)), least);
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
    if (!flags.initial_heap_size && flags.initial_ram_percentage > 0) {
        flags.initial_heap_size = align_up(share_of_memory(flags.initial_ram_percentage), MEGABYTE);
        flag_find("InitialHeapSize")->origin = FLAG_FROM_ERGONOMICS;
    }
    flags.initial_heap_size = MIN(flags.initial_heap_size, limit);
}
