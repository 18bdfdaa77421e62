/* Stack traces: taking them, keeping them in a Throwable, and turning them into StackTraceElements. */
#pragma once

#include "vm/link/member.h"
#include "vm/support/low_memory.h"

#include <stdio.h>

typedef struct TraceFrame {
    uint32_t method; /* A low address. */
    int32_t bytecode_index;
} TraceFrame;

static inline TraceFrame trace_frame(const Method *method, int bytecode_index) {
    return (TraceFrame){low_address(method), bytecode_index};
}

static inline Method *trace_frame_method(TraceFrame frame) {
    return low_pointer(frame.method);
}

/* Plumbing, such as lambda forms and the classes made for lambdas, which traces leave out.
 * An abstract method has a frame only to throw the error that belongs to its caller. */
static inline bool method_is_hidden(const Method *method) {
    return method->info->marks & MARK_HIDDEN || method->holder->is_hidden || method_is_abstract(method);
}

/* How many frames a trace may keep. */
size_t backtrace_depth_limit(void);

/* The fill_stack_trace hook. */
void backtrace_fill(Thread *thread, Object *throwable);

/* Fills in a StackTraceElement[] from what a throwable has stored. It may throw. */
void backtrace_fill_elements(Thread *thread, const Object *stored, const Array *array);

/* The instruction at which the throwable was made; false if it has no trace, or that frame was hidden. */
bool backtrace_origin(const Object *throwable, Method **method, int *bytecode_index);

/* NULL and a negative number if the class file does not say. */
const Symbol *class_source_file(const Class *class);
int trace_frame_line(TraceFrame frame);

/* Prints "\tat ..." lines with no help from Java code, so it works before the library has booted. */
void backtrace_print(const Object *throwable, FILE *out);
void trace_frame_print(TraceFrame frame, FILE *out);

/* Returns false with an exception pending if it fails. */
MUST_CHECK bool trace_element_fill(Thread *thread, Object *element, TraceFrame frame);
