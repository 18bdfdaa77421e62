/* The recent collections and the heap's peak, for monitoring. They change only while the world is stopped,
 * so a thread in the Java state reads them with no lock. */
#pragma once

#include "vm/heap/heap.h"

typedef struct CollectionRecord {
    CollectionKind kind;
    uint64_t number; /* Among those of its kind, from 1. */
    const char *cause;
    int64_t start, end; /* By monotonic_nanoseconds. */
    HeapUsage before, after;
    size_t marked_bytes;
} CollectionRecord;

void history_initialize(void);

/* Also gives the record its number. */
void history_add(CollectionRecord *record);

/* All zero if there has been none of that kind. */
CollectionRecord history_last(CollectionKind kind);

/* The position that the next collection will have. It wraps around. */
uint32_t history_length(void);

/* Waits for the collection at `*position`, and advances. A reader that is far behind misses the oldest. */
CollectionRecord history_await_next(Thread *thread, uint32_t *position);

HeapUsage heap_peak_usage(void);
void heap_reset_peak_usage(void);
