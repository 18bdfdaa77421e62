/* The threads of a heap dump, which are those that the program can see, and their stack traces. */
#pragma once

#include "classlib-glue/dumps/dumped_classes.h"

/* An stb_ds array. A thread's number in the dump is its index plus one. */
Thread **dumped_threads_gather(void);

static inline uint32_t trace_number(uint32_t thread_number) {
    return EMPTY_TRACE + thread_number;
}

void dumped_threads_name(Hprof *hprof, Thread **threads);
void dumped_threads_trace(Hprof *hprof, Thread **threads, DumpedClass *classes);
