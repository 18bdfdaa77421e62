/* The Java heap: allocation, collection and figures. Everything here may stop at a safepoint. */
#pragma once

#include "vm/heap/free_lists.h"
#include "vm/object/object.h"

typedef struct Thread Thread;

/* Reads the heap flags, and writes back the limit that it chose. */
void heap_initialize(void);

/* A zeroed object with its header set, or NULL with OutOfMemoryError pending. */
MUST_CHECK Object *heap_alloc(Thread *thread, Class *class, size_t size);

void heap_collect_fully(Thread *thread);

typedef struct HeapUsage {
    size_t used, committed, limit;
} HeapUsage;

HeapUsage heap_usage(void);
