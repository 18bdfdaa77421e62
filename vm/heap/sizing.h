/* When to collect. Both generations start small, and grow only while collecting them takes a noticeable share
 * of the time. A Sizing changes only while the world is stopped. */
#pragma once

#include "vm/support/basics.h"

typedef struct Sizing {
    size_t initial, limit; /* -Xms and -Xmx */
    size_t old_bytes;
    size_t young_target;
    size_t young_budget;   /* The target, cut down to what the limit leaves. */
    size_t old_growth;     /* What may be promoted between two full collections. */
    size_t full_threshold; /* Of old_bytes. */
} Sizing;

/* How long a collection spent marking, which is the cost that more room lowers, and how long it had been
 * since the one before. For a full collection that is the last full one. */
typedef struct Pace {
    int64_t marking, interval;
} Pace;

Sizing sizing_start(size_t initial, size_t limit);
void sizing_after_minor(Sizing *sizing, size_t promoted_bytes, Pace pace);
void sizing_after_full(Sizing *sizing, size_t live_bytes, Pace pace);

/* A soft reference that has been idle this long is cleared: a second for each free megabyte. */
int64_t sizing_soft_idle_milliseconds(const Sizing *sizing);
