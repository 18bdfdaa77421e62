/* JNI's functions for arrays. Primitive elements are reached in the safe state (see entry.h), so a critical
 * section is just a pointer into the array and holds nothing up. */
#include "vm/jni/functions.h"
#include "vm/link/class_init.h"
#include "vm/object/array.h"
#include "vm/object/elements_move.h"
#include "vm/object/exception.h"

#include <stdlib.h>
#include <string.h>

static Array *jni_array(jarray reference) {
    return (Array *)jni_object(reference);
}

static size_t element_bytes(const Array *array, jsize count) {
    return (size_t)count << type_size_shift(object_class(&array->object)->element_type);
}

static jsize GetArrayLength(JNIEnv *env, jarray array) {
    return jni_array(array)->length;
}

static jobjectArray NewObjectArray(JNIEnv *env, jsize length, jclass element_class, jobject initial) {
    ENTER_VM(env);
    Class *element = jni_class(element_class);
    Array *array = class_initialize(thread, element) ? array_new_of(thread, element, length) : NULL;
    const Object *value = jni_object(initial);
    for (jsize i = 0; array && value && i < length; i++)
        element_store(array, i, value);
    return jni_local(thread, array);
}

static bool check_index(Thread *thread, const Array *array, jsize index) {
    if (region_fits(index, 1, array->length))
        return true;
    throw_index_out_of_bounds(thread, index, array->length);
    return false;
}

static jobject GetObjectArrayElement(JNIEnv *env, jobjectArray reference, jsize index) {
    ENTER_VM(env);
    const Array *array = jni_array(reference);
    return check_index(thread, array, index) ? jni_local(thread, element_load(array, index)) : NULL;
}

/* Spells the place as source code would: "java.lang.String[2][]". */
static void throw_bad_element(Thread *thread, const Array *array, jsize index, const Object *value) {
    const Class *innermost = object_class(&array->object)->element_class;
    char brackets[2 * UINT8_MAX + 1] = "";
    for (; class_is_array(innermost); innermost = innermost->element_class)
        strcat(brackets, "[]");
    throw_new(thread, EXC_ARRAY_STORE, "type mismatch: can not store %s to %s[%d]%s",
              class_external_name(object_class(value)), class_external_name(innermost), index, brackets);
}

static void SetObjectArrayElement(JNIEnv *env, jobjectArray reference, jsize index, jobject element) {
    ENTER_VM(env);
    Array *array = jni_array(reference);
    const Object *value = jni_object(element);
    if (!check_index(thread, array, index))
        return;
    if (value && !object_is_instance(value, object_class(&array->object)->element_class))
        throw_bad_element(thread, array, index, value);
    else
        element_store(array, index, value);
}

static jarray new_primitive_array(JNIEnv *env, JavaType type, jsize length) {
    ENTER_VM(env);
    return jni_local(thread, array_new_primitive(thread, type, length));
}

/* A copy, though none is needed: libraries tested on HotSpot count on JNI_ABORT to discard their changes. */
static void *copy_elements(jarray reference, jboolean *is_copy) {
    const Array *array = jni_array(reference);
    size_t size = element_bytes(array, array->length);
    void *copy = malloc(size ? size : 1);
    if (!copy)
        return NULL;
    if (is_copy)
        *is_copy = size != 0;
    elements_move(copy, array->data, size);
    return copy;
}

static void release_elements(jarray reference, void *copy, jint mode) {
    Array *array = jni_array(reference);
    if (mode != JNI_ABORT)
        elements_move(array->data, copy, element_bytes(array, array->length));
    if (mode != JNI_COMMIT)
        free(copy);
}

bool jni_check_region(JNIEnv *env, const Array *array, jsize start, jsize count) {
    if (LIKELY(region_fits(start, count, array->length)))
        return true;
    ENTER_VM(env);
    if (count < 0)
        throw_new(thread, EXC_ARRAY_INDEX, "Length %d is negative", count);
    else
        throw_new(thread, EXC_ARRAY_INDEX, "Array region %d..%ld out of bounds for length %d", start,
                  (long)start + count, array->length);
    return false;
}

static void get_region(JNIEnv *env, jarray reference, jsize start, jsize count, void *buffer) {
    const Array *array = jni_array(reference);
    if (jni_check_region(env, array, start, count))
        elements_move(buffer, array->data + element_bytes(array, start), element_bytes(array, count));
}

static void set_region(JNIEnv *env, jarray reference, jsize start, jsize count, const void *buffer) {
    Array *array = jni_array(reference);
    if (jni_check_region(env, array, start, count))
        elements_move(array->data + element_bytes(array, start), buffer, element_bytes(array, count));
}

static void *GetPrimitiveArrayCritical(JNIEnv *env, jarray array, jboolean *is_copy) {
    if (is_copy)
        *is_copy = JNI_FALSE;
    object_pin(jni_object(array));
    return jni_array(array)->data;
}

static void ReleasePrimitiveArrayCritical(JNIEnv *env, jarray array, void *elements, jint mode) {}

#define DEFINE_FOR_ELEMENT(Name, Type, java_type, member)                                                    \
    static jarray New##Name##Array(JNIEnv *env, jsize length) {                                              \
        return new_primitive_array(env, java_type, length);                                                  \
    }                                                                                                        \
    static Type *Get##Name##ArrayElements(JNIEnv *env, jarray array, jboolean *is_copy) {                    \
        return copy_elements(array, is_copy);                                                                \
    }                                                                                                        \
    static void Release##Name##ArrayElements(JNIEnv *env, jarray array, Type *elements, jint mode) {         \
        release_elements(array, elements, mode);                                                             \
    }                                                                                                        \
    static void Get##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count, Type *buffer) {  \
        get_region(env, array, start, count, buffer);                                                        \
    }                                                                                                        \
    static void Set##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count,                  \
                                       const Type *buffer) {                                                 \
        set_region(env, array, start, count, buffer);                                                        \
    }
JNI_PRIMITIVES(DEFINE_FOR_ELEMENT)

void jni_add_array_functions(JniTable *table) {
    table->GetArrayLength = GetArrayLength;
    table->NewObjectArray = NewObjectArray;
    table->GetObjectArrayElement = GetObjectArrayElement;
    table->SetObjectArrayElement = SetObjectArrayElement;
    table->GetPrimitiveArrayCritical = GetPrimitiveArrayCritical;
    table->ReleasePrimitiveArrayCritical = ReleasePrimitiveArrayCritical;
    JNI_PRIMITIVES(JNI_ADD_FOR_ELEMENT)
}
