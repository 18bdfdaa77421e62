/* Counting processors. The affinity mask is read each time, and the container's quota once. */
#include "vm/thread/processors.h"

#include "vm/support/flags.h"
#include "vm/support/kernel_files.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>

static int quota_processors = INT_MAX;

static void read_quota(void) {
    long quota = 0, period = 0;
    read_numbers("/sys/fs/cgroup/cpu.max", &quota, &period);
    read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", &quota, NULL);
    read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_period_us", &period, NULL);
    if (quota > 0 && period > 0)
        quota_processors = (int)((quota + period - 1) / period);
}

int processor_count(void) {
    if (flags.active_processor_count > 0)
        return (int)flags.active_processor_count;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_quota);

    cpu_set_t mask[8] = {0}; /* Room for Linux's limit of 8192 processors. */
    sched_getaffinity(0, sizeof mask, mask);
    int count = CPU_COUNT_S(sizeof mask, mask);
    return count < quota_processors ? count : quota_processors;
}
