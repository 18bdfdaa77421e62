/* The clock for measuring intervals, and the date. */
#pragma once

#include "vm/support/basics.h"

#include <stdio.h>
#include <time.h>

enum { NANOSECONDS_PER_MILLISECOND = 1000000, NANOSECONDS_PER_SECOND = 1000000000 };

static inline int64_t clock_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

static inline int64_t monotonic_nanoseconds(void) {
    return clock_nanoseconds(CLOCK_MONOTONIC);
}

static inline int64_t epoch_milliseconds(void) {
    return clock_nanoseconds(CLOCK_REALTIME) / NANOSECONDS_PER_MILLISECOND;
}

/* The local date and time, in a format of strftime. */
static inline void clock_print_date(FILE *out, const char *format) {
    char text[64];
    time_t now = time(NULL);
    fwrite(text, 1, strftime(text, sizeof text, format, localtime_r(&now, &(struct tm){0})), out);
}
