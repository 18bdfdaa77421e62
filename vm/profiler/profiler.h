/* The sampling profiler, for its flags and commands. Thread-safe. The caller is safe, or not attached. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>

enum { MAX_PROFILE_INTERVAL = 60000 }; /* In milliseconds, as are all the intervals here. */

static inline bool is_profile_interval(int64_t interval) {
    return interval >= 1 && interval <= MAX_PROFILE_INTERVAL;
}

/* These two return false if it is running, or is not. Starting drops the samples so far. */
bool profiler_start(int64_t interval);
bool profiler_stop(void);

void profiler_print_status(FILE *out);
bool profiler_has_run(void);

/* Once it has run: writes the samples so far. A name that ends in ".html" asks for the flame graph. */
void profiler_write(FILE *out, const char *name);

/* -XX:Profile. The file is opened at once, so a bad name stops the start and not the end of a long run. */
void profiler_start_by_flag(void);
void profiler_finish_by_flag(void);
