/* Method.invoke and Constructor.newInstance, until the library generates an accessor for the member.
 * The library has checked access. Whatever the call itself throws is wrapped. */
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/descriptor.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/class_init.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"

static bool unpack_argument(Thread *thread, const Class *type, const Object *given, Value *value) {
    if (class_is_primitive(type))
        return value_unbox_as(thread, given, type->element_type, value);
    *value = object_value(given);
    if (!given || object_is_instance(given, type))
        return true;
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "argument type mismatch");
    return false;
}

static bool unpack_arguments(Thread *thread, const Object *executable, const Array *given, Value *values) {
    const Array *types = reflected_parameter_types(executable);
    if ((given ? given->length : 0) != types->length) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "wrong number of arguments");
        return false;
    }
    for (int32_t i = 0; i < types->length; i++) {
        if (!unpack_argument(thread, mirror_class(element_load(types, i)), element_load(given, i),
                             &values[i]))
            return false;
    }
    return true;
}

static bool check_receiver(Thread *thread, const Method *method, const Object *receiver) {
    if (!receiver)
        throw_plain(thread, EXC_NULL_POINTER);
    else if (!object_is_instance(receiver, method->holder))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "object is not an instance of declaring class");
    return !thread->exception;
}

/* Returns whether the call that has just ended threw. */
static bool wrap_thrown(Thread *thread) {
    if (!thread->exception)
        return false;
    Object *thrown = exception_take(thread);
    Class *class = known_class(thread, EXC_INVOCATION_TARGET);
    Object *wrapper =
        class ? instance_construct(thread, class, "(Ljava/lang/Throwable;)V", (Value[]){object_value(thrown)})
              : NULL;
    if (wrapper)
        thread->exception = wrapper;
    return true;
}

JNIEXPORT jobject JVM_InvokeMethod(JNIEnv *env, jobject reflected, jobject receiver, jobjectArray given) {
    ENTER_VM(env);
    const Object *executable = jni_object(reflected);
    Method *method = reflected_method(executable);
    bool has_receiver = !method_is_static(method);
    Value arguments[MAX_PARAMETERS] = {object_value(jni_object(receiver))};
    if (!class_initialize(thread, method->holder) ||
        (has_receiver && !check_receiver(thread, method, jni_object(receiver))) ||
        !unpack_arguments(thread, executable, (Array *)jni_object(given), arguments + has_receiver))
        return NULL;

    Value result = (has_receiver ? call_virtual : call_method)(thread, method, arguments);
    Object *box;
    if (wrap_thrown(thread) || !value_box(thread, method->result_type, result, &box))
        return NULL;
    return jni_local(thread, box);
}

static bool check_instantiable(Thread *thread, const Class *class) {
    if (class == known_classes[KNOWN_CLASS])
        throw_new(thread, EXC_ILLEGAL_ACCESS_EXCEPTION, "%s", class_external_name(class));
    else if (class->access & JVM_ACC_ABSTRACT)
        throw_new(thread, EXC_INSTANTIATION, "%s", class_external_name(class));
    return !thread->exception;
}

JNIEXPORT jobject JVM_NewInstanceFromConstructor(JNIEnv *env, jobject reflected, jobjectArray given) {
    ENTER_VM(env);
    const Object *executable = jni_object(reflected);
    Method *constructor = reflected_method(executable);
    Class *class = constructor->holder;
    if (!class_initialize(thread, class) || !check_instantiable(thread, class))
        return NULL;
    Object *instance = instance_new(thread, class);
    Value arguments[MAX_PARAMETERS] = {object_value(instance)};
    if (!instance || !unpack_arguments(thread, executable, (Array *)jni_object(given), arguments + 1))
        return NULL;
    call_method(thread, constructor, arguments);
    return wrap_thrown(thread) ? NULL : jni_local(thread, instance);
}
