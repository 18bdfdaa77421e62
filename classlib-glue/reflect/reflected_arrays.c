/* java.lang.reflect.Array. The frequent methods are builtins, which share their work with the JVM_* entries
 * that libjava imports. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/reflect/reflection.h"
#include "classlib-glue/routines/routines.h"
#include "vm/classfile/names.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/inline_allocation.h"

#define ARRAY "java/lang/reflect/Array"

/* libjava names a primitive type as the newarray instruction does. */
static const JavaType type_of_code[] = {
    [JVM_T_BOOLEAN] = TYPE_BOOLEAN, [JVM_T_CHAR] = TYPE_CHAR, [JVM_T_FLOAT] = TYPE_FLOAT,
    [JVM_T_DOUBLE] = TYPE_DOUBLE,   [JVM_T_BYTE] = TYPE_BYTE, [JVM_T_SHORT] = TYPE_SHORT,
    [JVM_T_INT] = TYPE_INT,         [JVM_T_LONG] = TYPE_LONG,
};

static Array *checked_array(Thread *thread, Object *object) {
    if (object && class_is_array(object_class(object)))
        return (Array *)object;
    if (object)
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Argument is not an array");
    else
        throw_plain(thread, EXC_NULL_POINTER);
    return NULL;
}

static JavaType element_type(const Array *array) {
    return object_class(&array->object)->element_type;
}

static Array *checked_primitive_array(Thread *thread, Object *object) {
    Array *array = checked_array(thread, object);
    if (!array || element_type(array) != TYPE_REFERENCE)
        return array;
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Argument is not an array of primitive type");
    return NULL;
}

/* NULL if `array` is, which passes on the failure of the checks above. */
static void *checked_element(Thread *thread, Array *array, int32_t index) {
    if (!array)
        return NULL;
    if ((uint32_t)index < (uint32_t)array->length)
        return array->data + ((size_t)index << type_size_shift(element_type(array)));
    throw_plain(thread, EXC_ARRAY_INDEX);
    return NULL;
}

static int32_t checked_length(Thread *thread, Object *object) {
    const Array *array = checked_array(thread, object);
    return array ? array->length : 0;
}

static Object *get_boxed(Thread *thread, Object *object, int32_t index) {
    Array *array = checked_array(thread, object);
    const void *element = checked_element(thread, array, index);
    if (!element)
        return NULL;
    Object *box;
    return value_box(thread, element_type(array), value_load(element, element_type(array)), &box) ? box
                                                                                                  : NULL;
}

static void set_primitive(Thread *thread, Array *array, int32_t index, JavaType type, Value value) {
    void *element = checked_element(thread, array, index);
    if (element && value_widen(thread, type, element_type(array), &value))
        value_store(element, element_type(array), value);
}

static void set_reference(Thread *thread, Array *array, int32_t index, const Object *value) {
    if (!checked_element(thread, array, index))
        return;
    if (value && !object_is_instance(value, object_class(&array->object)->element_class))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "array element type mismatch");
    else
        element_store(array, index, value);
}

static void set_boxed(Thread *thread, Object *object, int32_t index, const Object *box) {
    Array *array = checked_array(thread, object);
    if (!array)
        return;
    if (element_type(array) == TYPE_REFERENCE) {
        set_reference(thread, array, index, box);
    } else if (!box) {
        throw_plain(thread, EXC_ILLEGAL_ARGUMENT);
    } else {
        Value value;
        JavaType type = value_unbox(box, &value);
        set_primitive(thread, array, index, type, value);
    }
}

static int32_t dimensions_of(const Class *class) {
    int32_t dimensions = 0;
    for (; class_is_array(class); class = class->element_class)
        dimensions++;
    return dimensions;
}

/* The class of an array that has `dimensions` more than `element_mirror`, once all arguments are checked. */
static Class *checked_array_class(Thread *thread, const Object *element_mirror, int32_t dimensions,
                                  const int32_t *lengths) {
    if (!element_mirror) {
        throw_plain(thread, EXC_NULL_POINTER);
        return NULL;
    }
    for (int32_t i = 0; i < dimensions; i++) {
        if (lengths[i] < 0) {
            throw_new(thread, EXC_NEGATIVE_ARRAY_SIZE, "%d", lengths[i]);
            return NULL;
        }
    }
    Class *class = mirror_class(element_mirror);
    if (class == primitive_classes[TYPE_VOID] || dimensions == 0 ||
        dimensions > MAX_ARRAY_DIMENSIONS - dimensions_of(class)) {
        throw_plain(thread, EXC_ILLEGAL_ARGUMENT);
        return NULL;
    }
    for (int32_t i = 0; class && i < dimensions; i++)
        class = class_array_of(thread, class);
    return class;
}

static Array *new_array(Thread *thread, const Object *element_mirror, int32_t length) {
    Class *class = checked_array_class(thread, element_mirror, 1, &length);
    return class ? array_new(thread, class, length) : NULL;
}

BUILTIN(ARRAY, "getLength", "(Ljava/lang/Object;)I", array_get_length) {
    return int_value(checked_length(thread, value_object(arguments[0])));
}

ROUTINE(ROUTINE_READS, ARRAY, "getLength", "(Ljava/lang/Object;)I", read_length, Ref object) {
    return object && class_is_array(object_class(ref_decode(object))) ? length_of(object) : ROUTINE_DECLINES;
}

BUILTIN(ARRAY, "get", "(Ljava/lang/Object;I)Ljava/lang/Object;", array_get) {
    return object_value(get_boxed(thread, value_object(arguments[0]), arguments[1].i));
}

BUILTIN(ARRAY, "set", "(Ljava/lang/Object;ILjava/lang/Object;)V", array_set) {
    set_boxed(thread, value_object(arguments[0]), arguments[1].i, value_object(arguments[2]));
    return VOID_VALUE;
}

BUILTIN(ARRAY, "newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;", array_new_array) {
    return object_value(new_array(thread, value_object(arguments[0]), arguments[1].i));
}

ROUTINE(ROUTINE_TRIES, ARRAY, "newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;", new_array_inline,
        Ref element_mirror, int32_t length) {
    const Class *class = element_mirror ? mirror_class(ref_decode(element_mirror))->array_class : NULL;
    Array *array =
        class ? array_new_inline(thread_current(), class, length, type_size_shift(class->element_type))
              : NULL;
    return array ? ref_encode(array) : ROUTINE_DECLINES;
}

JNIEXPORT jint JVM_GetArrayLength(JNIEnv *env, jobject array) {
    ENTER_VM(env);
    return checked_length(thread, jni_object(array));
}

JNIEXPORT jobject JVM_GetArrayElement(JNIEnv *env, jobject array, jint index) {
    ENTER_VM(env);
    return jni_local(thread, get_boxed(thread, jni_object(array), index));
}

JNIEXPORT void JVM_SetArrayElement(JNIEnv *env, jobject array, jint index, jobject value) {
    ENTER_VM(env);
    set_boxed(thread, jni_object(array), index, jni_object(value));
}

JNIEXPORT jvalue JVM_GetPrimitiveArrayElement(JNIEnv *env, jobject reference, jint index, jint type_code) {
    ENTER_VM(env);
    Array *array = checked_primitive_array(thread, jni_object(reference));
    const void *element = checked_element(thread, array, index);
    jvalue result = {.j = 0};
    if (!element)
        return result;
    Value value = value_load(element, element_type(array));
    if (value_widen(thread, element_type(array), type_of_code[type_code], &value))
        value_store(&result, type_of_code[type_code], value);
    return result;
}

JNIEXPORT void JVM_SetPrimitiveArrayElement(JNIEnv *env, jobject reference, jint index, jvalue value,
                                            unsigned char type_code) {
    ENTER_VM(env);
    JavaType type = type_of_code[type_code];
    set_primitive(thread, checked_primitive_array(thread, jni_object(reference)), index, type,
                  value_load(&value, type));
}

JNIEXPORT jobject JVM_NewArray(JNIEnv *env, jclass element, jint length) {
    ENTER_VM(env);
    return jni_local(thread, new_array(thread, jni_object(element), length));
}

JNIEXPORT jobject JVM_NewMultiArray(JNIEnv *env, jclass element, jintArray length_array) {
    ENTER_VM(env);
    const Array *given = checked_array(thread, jni_object(length_array));
    if (!given)
        return NULL;
    const int32_t *lengths = (const int32_t *)given->data;
    Class *class = checked_array_class(thread, jni_object(element), given->length, lengths);
    return jni_local(thread, class ? array_new_multi(thread, class, given->length, lengths) : NULL);
}
