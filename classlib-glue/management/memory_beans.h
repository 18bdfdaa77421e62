/* The pools of memory and their managers, as the beans show them. The caller is in the Java state.
 * A function that takes the thread returns NULL with an exception pending if it fails. */
#pragma once

#include "vm/heap/handles.h"
#include "vm/heap/history.h"

/* The code cache comes last, since it is there only with a compiler. */
typedef enum PoolId { POOL_HEAP, POOL_METADATA, POOL_CODE, POOL_COUNT } PoolId;

typedef struct MemoryPool {
    const char *name;
    Handle *_Atomic bean;
} MemoryPool;

typedef struct MemoryManager {
    const char *name;
    PoolId pool;
    CollectionKind kind; /* For a manager of the heap, which is a collector. */
    Handle *_Atomic bean;
} MemoryManager;

size_t memory_pool_count(void);
MUST_CHECK MemoryPool *memory_pool_of(Thread *thread, const Object *bean);
PoolId memory_pool_id(const MemoryPool *pool);
void memory_pool_reset_peak(const MemoryPool *pool);

MUST_CHECK const MemoryManager *memory_manager_of(Thread *thread, const Object *bean);
const MemoryManager *memory_collector(CollectionKind kind);

typedef struct PoolUsage {
    int64_t initial, used, committed, limit;
} PoolUsage;

PoolUsage pool_usage(PoolId id);
PoolUsage pool_usage_of_heap(HeapUsage heap);

/* A java.lang.management.MemoryUsage. */
MUST_CHECK Object *pool_usage_object(Thread *thread, PoolUsage usage);

/* Fills in a MemoryUsage[] for all pools: the heap's as given, and the others' as they are now. */
bool fill_pool_usages(Thread *thread, Array *usages, HeapUsage heap);
