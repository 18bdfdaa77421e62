/* Throwing from C. An exception is pending while thread->exception is set, and C code fails through its
 * return value. If the exception cannot be built, the error that prevented it is left pending instead. */
#pragma once

#include "vm/link/known_classes.h"
#include "vm/object/object.h"

typedef struct Thread Thread;

/* The format gives modified UTF-8. Any exception that was pending is dropped. */
void throw_new(Thread *thread, KnownClass kind, const char *format, ...) PRINTF_LIKE(3, 4);
void throw_plain(Thread *thread, KnownClass kind); /* With no message. */

/* As throw_new, but the pending exception becomes the cause. A NULL format gives no message. */
void throw_caused(Thread *thread, KnownClass kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Neither runs Java code, so both work when heap or stack is exhausted. */
void throw_out_of_memory(Thread *thread, const char *message);
void throw_stack_overflow(Thread *thread);
void throw_delayed_stack_overflow(Thread *thread);

/* The failures of single instructions, shared by the interpreter and compiled code. */
void throw_null_pointer(Thread *thread);
void throw_division_by_zero(Thread *thread);
void throw_index_out_of_bounds(Thread *thread, int32_t index, int32_t length);
void throw_class_cast(Thread *thread, const Object *object, const Class *target);
void throw_array_store(Thread *thread, const Object *value);

/* Clears the pending exception and returns it. */
Object *exception_take(Thread *thread);

/* Whether an exception of this class, or of a subclass, is pending. */
bool exception_is(Thread *thread, KnownClass kind);

/* Prints the pending exception with its stack trace to standard error, and clears it. */
void exception_describe(Thread *thread);

/* Prepares for throw_out_of_memory and throw_stack_overflow, which are fatal until then. */
MUST_CHECK bool exceptions_preallocate(Thread *thread);
