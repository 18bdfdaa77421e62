/* Counting the classes that come and go, and logging them. Arrays do not count. */
#pragma once

#include "vm/link/class.h"

/* `source` may be NULL. */
void class_log_loaded(const Class *class, const char *source);
void class_log_unloaded(const Class *class);

/* Both are totals since the start. */
typedef struct ClassCounts {
    uint64_t loaded, unloaded;
} ClassCounts;

ClassCounts class_counts(void);
