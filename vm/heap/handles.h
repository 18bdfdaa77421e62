/* Slots outside the heap that hold an object, for C globals and JNI. The caller is in the Java state. */
#pragma once

#include "vm/object/value.h"

typedef struct Handle {
    Object *object; /* The collector clears a weak handle when its object has died. */
} Handle;

Handle *handle_new(Object *object);
void handle_free(Handle *handle);

Handle *weak_handle_new(Object *object);
void weak_handle_free(Handle *handle);

/* For the collector, with the world stopped. */
typedef struct RootVisitor RootVisitor;
void handles_visit_roots(RootVisitor *visitor);
void weak_handles_clear_dead(void);
