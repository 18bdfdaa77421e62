/* The Java heap: allocation, collection and figures. A function that takes the thread may stop at a
 * safepoint. */
#pragma once

#include "vm/heap/free_lists.h"
#include "vm/object/object.h"

typedef struct Thread Thread;

/* Reads the heap flags, and writes back the limit that it chose. */
void heap_initialize(void);

/* A zeroed object with its header set, or NULL with OutOfMemoryError pending. Until the next safepoint,
 * stores into it need no card mark. An array must be given its length before then. */
MUST_CHECK Object *heap_alloc(Thread *thread, Class *class, size_t size);

/* Gives up what the thread has claimed but not used. */
void heap_thread_ends(Thread *thread);

void heap_collect_fully(Thread *thread);

/* A full collection to unload classes. If given, `is_needed` is asked again once the world has stopped, since
 * another thread may have collected first, and the collection may then be left to a cycle. */
void heap_collect_for_metadata(Thread *thread, bool (*is_needed)(void), bool clear_soft_references);

/* Makes the object a root of minor collections, for an edge to it that lies outside the heap, where no card
 * records it. Full collections follow that edge instead. */
void heap_keep_until_full(Object *object);

typedef struct HeapUsage {
    size_t used, committed, limit;
} HeapUsage;

HeapUsage heap_usage(void);

/* All that threads have ever taken from the heap, in whole blocks. */
uint64_t heap_allocated_bytes(void);

typedef enum CollectionKind { COLLECTION_MINOR, COLLECTION_FULL, COLLECTION_KIND_COUNT } CollectionKind;

typedef struct CollectionTotals {
    uint64_t count, nanoseconds;
    int64_t last_end; /* By monotonic_nanoseconds; before the first collection, when the heap was made. */
} CollectionTotals;

CollectionTotals heap_collection_totals(CollectionKind kind);
