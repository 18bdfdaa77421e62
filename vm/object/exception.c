/* Building and throwing exceptions from C. */
#include "vm/object/exception.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/handles.h"
#include "vm/interp/call.h"
#include "vm/link/class_init.h"
#include "vm/link/describe.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/object/out_of_memory_actions.h"
#include "vm/object/string.h"
#include "vm/support/embedder.h"
#include "vm/support/fatal.h"
#include "vm/thread/thread.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Thrown when there is no room even for a new OutOfMemoryError. It has no stack trace. */
static Handle *last_resort;

/* An array that is let go when the heap is first too full for an error and its trace, to make room for them.
 */
static Handle *ballast;
enum { BALLAST_SIZE = 64 << 10 };

Object *exception_take(Thread *thread) {
    Object *exception = thread->exception;
    thread->exception = NULL;
    return exception;
}

bool exception_is(Thread *thread, KnownClass kind) {
    if (!thread->exception || thread->is_linking_early)
        return false;
    Object *exception = exception_take(thread);
    Class *class = known_class(thread, kind);
    thread->exception = exception;
    return class && object_is_instance(exception, class);
}

static Object *construct_with_message(Thread *thread, Class *class, const char *message) {
    if (!message)
        return instance_construct(thread, class, "()V", NULL);
    Object *string = string_from_text(thread, message);
    if (!string)
        return NULL;
    return instance_construct(thread, class, "(Ljava/lang/String;)V", (Value[]){object_value(string)});
}

static Object *construct(Thread *thread, KnownClass kind, const char *message, Object *cause) {
    Class *class = known_class(thread, kind);
    if (!class)
        return NULL;
    /* This one keeps its cause in a field of its own. */
    if (kind == EXC_INVOCATION_TARGET)
        return instance_construct(thread, class, "(Ljava/lang/Throwable;)V", (Value[]){object_value(cause)});

    Object *exception = construct_with_message(thread, class, message);
    if (exception && cause)
        field_store(exception, classlib_layout.throwable_cause, cause);
    return exception;
}

static void throw_with_text(Thread *thread, KnownClass kind, const char *message, Object *cause) {
    thread->exception = NULL;
    Object *exception =
        thread->is_linking_early ? last_resort->object : construct(thread, kind, message, cause);
    if (exception)
        thread->exception = exception;
}

PRINTF_LIKE(4, 0)
static void throw_formatted(Thread *thread, KnownClass kind, Object *cause, const char *format,
                            va_list arguments) {
    char *message = NULL;
    if (format && vasprintf(&message, format, arguments) < 0)
        fatal("out of C memory for the message of an exception");
    throw_with_text(thread, kind, message, cause);
    free(message);
}

void throw_new(Thread *thread, KnownClass kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    throw_formatted(thread, kind, NULL, format, arguments);
    va_end(arguments);
}

void throw_caused(Thread *thread, KnownClass kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    throw_formatted(thread, kind, thread->exception, format, arguments);
    va_end(arguments);
}

void throw_plain(Thread *thread, KnownClass kind) {
    throw_with_text(thread, kind, NULL, NULL);
}

/* Throwable allows for an instance whose constructor never ran: it takes no cause and suppresses nothing. */
static Object *allocate_error(Thread *thread, KnownClass kind, const char *message) {
    Object *error = instance_new(thread, known_classes[kind]);
    if (!error || !message)
        return error;
    Object *string = string_from_text(thread, message);
    if (!string)
        return NULL;
    field_store(error, classlib_layout.throwable_message, string);
    return error;
}

static bool initialize_known(Thread *thread, KnownClass kind) {
    Class *class = known_class(thread, kind);
    return class && class_initialize(thread, class);
}

bool exceptions_preallocate(Thread *thread) {
    if (!initialize_known(thread, EXC_OUT_OF_MEMORY) || !initialize_known(thread, EXC_STACK_OVERFLOW))
        return false;
    Object *error = allocate_error(thread, EXC_OUT_OF_MEMORY, "Java heap space");
    Array *bytes = error ? array_new_primitive(thread, TYPE_BYTE, BALLAST_SIZE) : NULL;
    if (!bytes)
        return false;
    ballast = handle_new(&bytes->object);
    last_resort = handle_new(error);
    return true;
}

/* Returns false if the heap had no room for the error or its trace; throw_out_of_memory has then been
 * entered again, and has cleared is_building_error. Some error is pending either way. */
static bool throw_without_java(Thread *thread, KnownClass kind, const char *message) {
    thread_forget_scoped_values(thread);
    thread->exception = NULL;
    thread->is_building_error = true;
    Object *error = allocate_error(thread, kind, message);
    if (error) {
        classlib_hooks.fill_stack_trace(thread, error);
        thread->exception = error;
    }
    bool is_complete = thread->is_building_error;
    thread->is_building_error = false;
    return is_complete;
}

void throw_out_of_memory(Thread *thread, const char *message) {
    if (!last_resort)
        fatal_at_start("Out of memory while starting the VM: %s", message);
    if (thread->is_building_error || thread->is_linking_early) {
        thread->exception = last_resort->object;
        thread->is_building_error = false;
        return;
    }
    out_of_memory_act(thread, message);
    if (!throw_without_java(thread, EXC_OUT_OF_MEMORY, message) && ballast->object) {
        ballast->object = NULL;
        throw_without_java(thread, EXC_OUT_OF_MEMORY, message);
    }
}

void throw_stack_overflow(Thread *thread) {
    if (!last_resort)
        fatal_at_start("The stack overflowed while starting the VM; try a larger -Xss");
    throw_without_java(thread, EXC_STACK_OVERFLOW, NULL);
}

void throw_delayed_stack_overflow(Thread *thread) {
    throw_without_java(thread, EXC_STACK_OVERFLOW,
                       "Delayed StackOverflowError due to ReservedStackAccess annotated method");
}

void throw_null_pointer(Thread *thread) {
    throw_plain(thread, EXC_NULL_POINTER);
}

void throw_division_by_zero(Thread *thread) {
    throw_with_text(thread, EXC_ARITHMETIC, "/ by zero", NULL);
}

void throw_index_out_of_bounds(Thread *thread, int32_t index, int32_t length) {
    throw_new(thread, EXC_ARRAY_INDEX, "Index %d out of bounds for length %d", index, length);
}

void throw_class_cast(Thread *thread, const Object *object, const Class *target) {
    const Class *class = object_class(object);
    char *origins = describe_origins(class, target);
    throw_new(thread, EXC_CLASS_CAST, "class %s cannot be cast to class %s (%s)", class_external_name(class),
              class_external_name(target), origins);
    free(origins);
}

void throw_array_store(Thread *thread, const Object *value) {
    throw_with_text(thread, EXC_ARRAY_STORE, class_external_name(object_class(value)), NULL);
}

static void print_class_and_message(const Object *exception) {
    const Object *message = field_load(exception, classlib_layout.throwable_message);
    char *text = message ? string_to_utf8(message) : NULL;
    fprintf(vm_stderr(), "%s%s%s\n", class_external_name(object_class(exception)), text ? ": " : "",
            text ? text : "");
    free(text);
}

void exception_describe(Thread *thread) {
    Object *exception = exception_take(thread);
    if (!exception)
        return;
    call_named(thread, known_classes[KNOWN_THROWABLE], "printStackTrace", "()V",
               (Value[]){object_value(exception)});
    /* Java cannot print before System.err exists, or when the heap or stack is full. */
    if (exception_take(thread))
        print_class_and_message(exception);
}
