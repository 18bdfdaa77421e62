/* Making and copying arrays. Each function fails through its result, with an exception pending. */
#pragma once

#include "vm/object/object.h"

typedef struct Thread Thread;

enum { MAX_ARRAY_LENGTH = INT32_MAX - 2 };

/* In bytes, with the header. */
size_t array_size(const Class *array_class, int32_t length);

MUST_CHECK Array *array_new(Thread *thread, Class *array_class, int32_t length);
MUST_CHECK Array *array_new_of(Thread *thread, Class *element_class, int32_t length);
MUST_CHECK Array *array_new_primitive(Thread *thread, JavaType type, int32_t length);
MUST_CHECK Array *array_new_bytes(Thread *thread, const void *bytes, int32_t length);
MUST_CHECK Array *array_new_multi(Thread *thread, Class *array_class, int dimensions, const int32_t *lengths);

/* System.arraycopy, with all its checks. No element is ever torn. */
bool array_copy(Thread *thread, Object *source, int32_t source_index, Object *target, int32_t target_index,
                int32_t count);

/* The same, but it fails with nothing pending and never stops at a safepoint. A failed copy may be repeated.
 */
bool array_try_copy(Object *source, int32_t source_index, Object *target, int32_t target_index,
                    int32_t count);
