/* How much of a processor a compile thread gets while it has work. The kernel shares the processors among
 * threads, so beside a server's many busy ones a single compile thread would take hours to do its part. */
#pragma once

#include <stdint.h>

typedef struct Stint {
    int64_t elapsed, on_processor; /* In nanoseconds. */
} Stint;

/* Of recent stints; the past fades away. */
typedef struct ProcessorShare {
    double elapsed, on_processor;
} ProcessorShare;

/* These time the calling thread. */
Stint stint_begin(void);
Stint stint_end(Stint begun);

void share_add(ProcessorShare *share, Stint stint);

/* How many threads it takes, at this share, to get so many processors. */
int share_threads_for(const ProcessorShare *share, int processors);
