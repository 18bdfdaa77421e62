/* JNI's function table. Each file of functions fills in its own members.
 * A jmethodID is a Method pointer, and a jfieldID a Field pointer. */
#pragma once

#include "vm/code/c_call.h"
#include "vm/jni/entry.h"

typedef struct JNINativeInterface_ JniTable;

const JniTable *jni_function_table(void);

void jni_add_array_functions(JniTable *table);
void jni_add_call_functions(JniTable *table);
void jni_add_class_functions(JniTable *table);
void jni_add_exception_functions(JniTable *table);
void jni_add_field_functions(JniTable *table);
void jni_add_member_functions(JniTable *table);
void jni_add_object_functions(JniTable *table);
void jni_add_reference_functions(JniTable *table);
void jni_add_string_functions(JniTable *table);

/* The types that have a family of functions: the name in them, C type, Java type, member of jvalue. */
#define JNI_PRIMITIVES(X)                 \
    X(Boolean, jboolean, TYPE_BOOLEAN, z) \
    X(Byte, jbyte, TYPE_BYTE, b)          \
    X(Char, jchar, TYPE_CHAR, c)          \
    X(Short, jshort, TYPE_SHORT, s)       \
    X(Int, jint, TYPE_INT, i)             \
    X(Long, jlong, TYPE_LONG, j)          \
    X(Float, jfloat, TYPE_FLOAT, f)       \
    X(Double, jdouble, TYPE_DOUBLE, d)

/* Fills in `table` with the array functions of the same names. */
#define JNI_ADD_FOR_ELEMENT(Name, ...)                                    \
    table->New##Name##Array = New##Name##Array;                           \
    table->Get##Name##ArrayElements = Get##Name##ArrayElements;           \
    table->Release##Name##ArrayElements = Release##Name##ArrayElements;   \
    table->Get##Name##ArrayRegion = Get##Name##ArrayRegion;               \
    table->Set##Name##ArrayRegion = Set##Name##ArrayRegion;

/* The Value for what native code passed or returned. Bits beyond the type's width are ignored. */
static inline Value value_from_jni(jvalue value, JavaType type) {
    switch (type) {
    case TYPE_BOOLEAN: return int_value(value.z != 0);
    case TYPE_BYTE: return int_value(value.b);
    case TYPE_CHAR: return int_value(value.c);
    case TYPE_SHORT: return int_value(value.s);
    case TYPE_INT:
    case TYPE_FLOAT: return int_value(value.i);
    case TYPE_REFERENCE: return object_value(jni_object(value.l));
    default: return long_value(value.j);
    }
}

/* A native method that throws may return anything, even a bad reference. */
static inline Value native_result(const Thread *thread, const Method *method, AnyResult returned) {
    JavaType type = method->result_type;
    return thread->exception ? VOID_VALUE
                             : value_from_jni((jvalue){.j = any_result_as(returned, type).j}, type);
}

/* Whether [start, start + count) lies within `length` elements. */
static inline bool region_fits(jsize start, jsize count, int32_t length) {
    return start >= 0 && count >= 0 && start <= length - count;
}

/* An instance for AllocObject, NewObject and Unsafe: refuses classes that can have none, and initializes
 * the others. Returns NULL with an exception pending if it fails. */
MUST_CHECK Object *jni_allocate(Thread *thread, Class *class);

/* Whether the array has these elements; if not, an exception is pending. */
MUST_CHECK bool jni_check_region(JNIEnv *env, const Array *array, jsize start, jsize count);
