/* A copy of any thread's stack, hidden frames included, which keeps its classes loaded until it is freed. */
#pragma once

#include "classlib-glue/stack/backtrace.h"
#include "vm/heap/handles.h"

typedef struct StackSample {
    TraceFrame *frames; /* Both are stb_ds arrays. */
    Handle **mirrors;
} StackSample;

/* The world is stopped. Keeps the newest `limit` frames. */
StackSample stack_sample_take(const Thread *target, size_t limit);
void stack_sample_drop_hidden(StackSample *sample);
void stack_sample_free(StackSample *sample);

/* A StackTraceElement[], or NULL with an exception pending. */
MUST_CHECK Array *stack_sample_elements(Thread *thread, const StackSample *sample);
