/* Unsafe's methods about layout, classes and threads. */
#include "classlib-glue/misc/unsafe.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/link/class_init.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/thread/park.h"

#include <stdlib.h>
#include <string.h>

#define CLASS "Ljava/lang/Class;"
#define FIELD "Ljava/lang/reflect/Field;"

/* Builtins are bound when their class is defined, so there is nothing left to register. */
BUILTIN(UNSAFE, "registerNatives", "()V", register_natives) {
    return VOID_VALUE;
}
BUILTIN_ROW("jdk/internal/misc/ScopedMemoryAccess", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/foreign/abi/NativeEntryPoint", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/foreign/abi/UpcallLinker", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/foreign/abi/UpcallStubs", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/foreign/abi/ProgrammableInvoker", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/foreign/abi/ProgrammableUpcallHandler", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/perf/Perf", "registerNatives", "()V", register_natives);
BUILTIN_ROW("jdk/internal/vm/vector/VectorSupport", "registerNatives", "()I", register_natives);

/* Returns NULL with an exception pending if the field is of the other kind. */
static const Field *field_argument(Thread *thread, Value reflected, bool is_static) {
    const Field *field = classlib_hooks.reflected_field(value_object(reflected));
    if (field_is_static(field) == is_static)
        return field;
    throw_plain(thread, EXC_ILLEGAL_ARGUMENT);
    return NULL;
}

BUILTIN(UNSAFE, "objectFieldOffset0", "(" FIELD ")J", object_field_offset) {
    const Field *field = field_argument(thread, arguments[1], false);
    return field ? long_value(field->offset) : VOID_VALUE;
}

BUILTIN(UNSAFE, "staticFieldOffset0", "(" FIELD ")J", static_field_offset) {
    const Field *field = field_argument(thread, arguments[1], true);
    return field ? long_value(field->offset) : VOID_VALUE;
}

BUILTIN(UNSAFE, "staticFieldBase0", "(" FIELD ")Ljava/lang/Object;", static_field_base) {
    const Field *field = field_argument(thread, arguments[1], true);
    return field ? object_value(field->holder->mirror) : VOID_VALUE;
}

BUILTIN(UNSAFE, "objectFieldOffset1", "(" CLASS "Ljava/lang/String;)J", named_field_offset) {
    const Class *class = value_class(arguments[1]);
    const Symbol *name = string_to_symbol(value_object(arguments[2]));
    for (uint32_t i = 0; i < class->field_count; i++) {
        if (class->fields[i].info->name == name)
            return long_value(class->fields[i].offset);
    }
    throw_new(thread, EXC_INTERNAL, "%s has no field %s", class_external_name(class), name->text);
    return VOID_VALUE;
}

static bool check_array_class(Thread *thread, const Class *class) {
    if (!class_is_array(class))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "%s is not an array class", class_external_name(class));
    return class_is_array(class);
}

BUILTIN(UNSAFE, "arrayBaseOffset0", "(" CLASS ")I", array_base_offset) {
    return check_array_class(thread, value_class(arguments[1])) ? int_value(offsetof(Array, data))
                                                                : VOID_VALUE;
}

BUILTIN(UNSAFE, "arrayIndexScale0", "(" CLASS ")I", array_index_scale) {
    const Class *class = value_class(arguments[1]);
    return check_array_class(thread, class) ? int_value(1 << type_size_shift(class->element_type))
                                            : VOID_VALUE;
}

BUILTIN(UNSAFE, "shouldBeInitialized0", "(" CLASS ")Z", should_be_initialized) {
    return int_value(!class_is_ready(value_class(arguments[1])));
}

BUILTIN(UNSAFE, "ensureClassInitialized0", "(" CLASS ")V", ensure_class_initialized) {
    (void)class_initialize(thread, value_class(arguments[1]));
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "allocateInstance", "(" CLASS ")Ljava/lang/Object;", allocate_instance) {
    if (!arguments[1].ref) {
        throw_plain(thread, EXC_NULL_POINTER);
        return VOID_VALUE;
    }
    return object_value(jni_allocate(thread, value_class(arguments[1])));
}

/* "java.lang.String" gives "java/lang/String". */
static const Symbol *internal_name(const Object *string) {
    char *text = string_to_utf8(string);
    for (char *dot = text; (dot = strchr(dot, '.'));)
        *dot = '/';
    const Symbol *name = symbol_transient_of(text);
    free(text);
    return name;
}

BUILTIN(UNSAFE, "defineClass0",
        "(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)" CLASS,
        define_class) {
    const Object *name = value_object(arguments[1]);
    const Array *bytes = (const Array *)value_object(arguments[2]);
    int32_t start = arguments[3].i, length = arguments[4].i;
    if (!jni_check_region(thread_env(thread), bytes, start, length))
        return VOID_VALUE;
    ClassDefinition definition = {
        .loader = loader_of(value_object(arguments[5])),
        .name = name ? internal_name(name) : NULL,
        .bytes = {bytes->data + start, (uint32_t)length},
        .protection_domain = value_object(arguments[6]),
    };
    const Class *class = class_define(thread, &definition);
    return class ? object_value(class->mirror) : VOID_VALUE;
}

BUILTIN(UNSAFE, "throwException", "(Ljava/lang/Throwable;)V", throw_exception) {
    thread->exception = value_object(arguments[1]);
    if (!thread->exception)
        throw_plain(thread, EXC_NULL_POINTER);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "park", "(ZJ)V", park) {
    thread_park(thread, arguments[1].i, arguments[2].j);
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "unpark", "(Ljava/lang/Object;)V", unpark) {
    if (arguments[1].ref)
        thread_unpark(value_object(arguments[1]));
    return VOID_VALUE;
}

BUILTIN(UNSAFE, "getLoadAverage0", "([DI)I", get_load_average) {
    Array *averages = (Array *)value_object(arguments[1]);
    return int_value(getloadavg((double *)averages->data, arguments[2].i));
}
