/* Precise marking, for every kind of collection.
 * An object is marked when it leaves the stack, not when it enters, so that it can be prefetched in between.
 * Hence adding roots changes no mark, and all of them are pinned before anything moves. */
#pragma once

#include "vm/object/object.h"

typedef struct MarkTask {
    Ref object;
    uint32_t
        first_element; /* 0 to mark the object; otherwise a part of a long array to scan, or see slot_task. */
} MarkTask;

typedef enum TraceMode {
    TRACE_YOUNG,
    TRACE_MOVING,     /* The same, and it moves what it can; see moving.h. */
    TRACE_ALL,        /* No object is marked at the start. */
    TRACE_ALL_MOVING, /* The same, after blocks_clear_marks, and it moves what it can. */
    TRACE_REPAINT,    /* Only old objects of the other colour. The world need not be stopped. */
} TraceMode;

static inline bool trace_is_minor(TraceMode mode) {
    return mode == TRACE_YOUNG || mode == TRACE_MOVING;
}

static inline bool trace_moves(TraceMode mode) {
    return mode == TRACE_MOVING || mode == TRACE_ALL_MOVING;
}

/* The arrays are stb_ds's. */
typedef struct Tracer {
    TraceMode mode;
    uint8_t colour;
    int64_t soft_idle_limit; /* Soft references that were idle for less than this keep their referents. */
    MarkTask *stack;
    Object **references; /* The References whose referents were not followed. One may be listed twice. */
    Object **loaders; /* Those that were repainted; what their records keep is left to tracer_scan_loaders. */
    size_t marked_bytes;
    struct Destinations *destinations; /* If it moves. */
} Tracer;

/* An object, or NULL. It stays where it is. */
void tracer_add(Tracer *tracer, const Object *object);

/* Adds what the object refers to. Of an array, it takes only the elements from `low` up to `high`. */
void tracer_scan(Tracer *tracer, Object *object, const char *low, const char *high);

/* Does about that many tasks. Returns whether the stack is empty. */
bool tracer_run(Tracer *tracer, size_t budget);

/* Adds what the listed loaders keep. A loader's record can be read only while the world is stopped. */
void tracer_scan_loaders(Tracer *tracer);

/* The world is stopped. */
void tracer_finish(Tracer *tracer);

/* Moves what `from` has found, and what it has yet to do, to `to`, and frees it. */
void tracer_merge(Tracer *to, Tracer *from);
void tracer_free(Tracer *tracer);
