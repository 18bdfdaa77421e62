/* The C memory of a class. Each block is chained to its class, so that all can be freed together.
 * The total is what the management beans and the flags call Metaspace. */
#pragma once

#include "vm/link/class.h"

/* A zeroed Class with room for a vtable of that length, or NULL with OutOfMemoryError pending.
 * May run a full collection to unload others. */
MUST_CHECK Class *class_new(Thread *thread, uint32_t vtable_capacity, bool is_permanent);

/* The class retains the symbol. */
void class_set_name(Class *class, const Symbol *name);

/* Zeroed memory that lasts as long as the class. Both are thread-safe. The second gives low memory, or
 * NULL with OutOfMemoryError pending. */
void *class_alloc(Class *class, size_t size);
MUST_CHECK void *class_alloc_low(Thread *thread, Class *class, size_t size);

/* Counts memory that is freed with the class but is not one of its blocks. */
void class_count_memory(Class *class, size_t size);

/* Frees `text`, and returns a copy that lasts as long as the class. */
const char *class_keep_text(Class *class, char *text);

/* Frees the class, its blocks and its class file. Nothing may refer to it any more. */
void class_free(Class *class);

typedef struct MetadataUsage {
    size_t used, most_used; /* Neither is above any limit. */
    size_t freed;           /* By unloading, since the start. */
} MetadataUsage;

MetadataUsage metadata_usage(void);

/* After unloading: sets how far metadata may grow before it brings the next full collection. */
void metadata_plan_growth(void);
