/* Precise marking, for minor and full collections alike. The world is stopped.
 * An object is marked when it leaves the stack, not when it enters, so that it can be prefetched in between.
 * Hence adding roots changes no mark. */
#pragma once

#include "vm/object/object.h"

typedef struct MarkTask {
    Ref object;
    uint32_t first_element; /* 0 to mark the object; otherwise a part of a long array to scan. */
} MarkTask;

/* A zeroed Tracer is ready, and traces the whole heap. The arrays are stb_ds's. */
typedef struct Tracer {
    MarkTask *stack;
    Object **references; /* The References whose referents were not followed. One may be listed twice. */
    size_t marked_bytes;
    bool young_only;
} Tracer;

/* An object, or NULL. */
void tracer_add(Tracer *tracer, const Object *object);

/* Adds what the object refers to. Of an array, it takes only the elements from `low` up to `high`. */
void tracer_scan(Tracer *tracer, Object *object, const char *low, const char *high);

/* Does about that many tasks. Returns whether the stack is empty. */
bool tracer_run(Tracer *tracer, size_t budget);

static inline void tracer_finish(Tracer *tracer) {
    tracer_run(tracer, SIZE_MAX);
}

void tracer_free(Tracer *tracer);
