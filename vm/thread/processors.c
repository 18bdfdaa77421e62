/* Counting processors. The affinity mask is read each time, and the container's quota once. */
#include "vm/thread/processors.h"

#include "vm/support/cgroup.h"
#include "vm/support/flags.h"

#include <pthread.h>
#include <sched.h>

static long quota_processors;

static void read_quota(void) {
    quota_processors = cgroup_processor_limit("");
}

int processor_count(void) {
    if (flags.active_processor_count > 0)
        return (int)flags.active_processor_count;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_quota);

    cpu_set_t mask[8] = {0}; /* Room for Linux's limit of 8192 processors. */
    sched_getaffinity(0, sizeof mask, mask);
    int count = CPU_COUNT_S(sizeof mask, mask);
    return count < quota_processors ? count : (int)quota_processors;
}
