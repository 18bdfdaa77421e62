/* Counting processors. The affinity mask is read each time, and the container's quota once. */
#include "vm/thread/processors.h"

#include "vm/support/cgroup.h"
#include "vm/support/flags.h"

#include <sched.h>

int processor_count(void) {
    if (flags.active_processor_count > 0)
        return (int)flags.active_processor_count;
    cpu_set_t mask[8] = {0}; /* Room for Linux's limit of 8192 processors. */
    sched_getaffinity(0, sizeof mask, mask);
    int count = CPU_COUNT_S(sizeof mask, mask);
    long quota = cgroup_limits().processors;
    return count < quota ? count : (int)quota;
}
