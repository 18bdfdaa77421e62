/* JNI's functions that call Java: each kind of call, for each result type, with three ways to pass arguments.
 */
#include "vm/jni/calls.h"

#include "vm/heap/stack_wipe.h"
#include "vm/interp/call.h"
#include "vm/link/class_init.h"
#include "vm/object/exception.h"

jvalue jni_next_argument(JniArguments *arguments, JavaType type) {
    if (!arguments->list)
        return *arguments->array++;
    switch (type) {
    case TYPE_LONG: return (jvalue){.j = va_arg(*arguments->list, jlong)};
    case TYPE_FLOAT: return (jvalue){.f = (jfloat)va_arg(*arguments->list, jdouble)};
    case TYPE_DOUBLE: return (jvalue){.d = va_arg(*arguments->list, jdouble)};
    case TYPE_REFERENCE: return (jvalue){.l = va_arg(*arguments->list, jobject)};
    default: return (jvalue){.i = va_arg(*arguments->list, jint)};
    }
}

/* Returns NULL with an exception pending if there is none. */
static Object *receiver_for(Thread *thread, JniCall kind, jobject target) {
    if (kind == JNI_CALL_NEW)
        return jni_allocate(thread, jni_class(target));
    Object *receiver = jni_object(target);
    if (!receiver)
        throw_plain(thread, EXC_NULL_POINTER);
    return receiver;
}

jvalue jni_call(JNIEnv *env, JniCall kind, jobject target, jmethodID id, JniArguments arguments) {
    ENTER_VM(env);
    const jvalue failed = {.j = 0};
    Method *method = (Method *)id;
    VALUES_ON_STACK(values, method->argument_count);
    unsigned count = 0;
    Object *receiver = NULL;
    if (method_is_static(method)) {
        if (!class_initialize(thread, method->holder))
            return failed;
    } else {
        if (!(receiver = receiver_for(thread, kind, target)))
            return failed;
        values[count++] = object_value(receiver);
    }
    for (; count < method->argument_count; count++) {
        JavaType type = method->argument_types[count];
        values[count] = value_from_jni(jni_next_argument(&arguments, type), type);
    }

    bool selects = kind == JNI_CALL_VIRTUAL && receiver;
    Value result = selects ? call_virtual(thread, method, values) : call_method(thread, method, values);
    if (thread->exception)
        return failed;
    if (kind == JNI_CALL_NEW)
        return (jvalue){.l = jni_local(thread, receiver)};
    if (method->result_type == TYPE_REFERENCE)
        return (jvalue){.l = jni_local(thread, value_object(result))};
    return (jvalue){.j = result.j}; /* Little-endian: a narrower member reads the low bytes. */
}

static jvalue call_with_list(JNIEnv *env, JniCall kind, jobject target, jmethodID id, va_list list) {
    va_list copy;
    va_copy(copy, list);
    jvalue result = jni_call(env, kind, target, id, (JniArguments){.list = &copy});
    va_end(copy);
    return result;
}

/* Defines Name, NameV and NameA. The last arguments are the parameters between `env` and `id`. */
#define DEFINE_CALLS(Name, Type, member, kind, ...)                                        \
    static Type Name##A(JNIEnv *env, __VA_ARGS__, jmethodID id, const jvalue *array) {     \
        return (Type)jni_call(env, kind, target, id, (JniArguments){.array = array}).member;            \
    }                                                                                      \
    static Type Name##V(JNIEnv *env, __VA_ARGS__, jmethodID id, va_list list) {            \
        return (Type)call_with_list(env, kind, target, id, list).member;                   \
    }                                                                                      \
    static Type Name(JNIEnv *env, __VA_ARGS__, jmethodID id, ...) {                        \
        va_list list;                                                                      \
        va_start(list, id);                                                                \
        jvalue result = jni_call(env, kind, target, id, (JniArguments){.list = &list});                    \
        va_end(list);                                                                      \
        return (Type)result.member;                                                        \
    }

#define DEFINE_FOR_RESULT(Name, Type, java_type, member)                                                      \
    DEFINE_CALLS(Call##Name##Method, Type, member, JNI_CALL_VIRTUAL, jobject target)                          \
    DEFINE_CALLS(CallNonvirtual##Name##Method, Type, member, JNI_CALL_NONVIRTUAL, jobject target, jclass class) \
    DEFINE_CALLS(CallStatic##Name##Method, Type, member, JNI_CALL_STATIC, jclass target)

JNI_RESULTS(DEFINE_FOR_RESULT)
DEFINE_CALLS(NewObject, jobject, l, JNI_CALL_NEW, jclass target)

void jni_add_call_functions(JniTable *table) {
    JNI_RESULTS(JNI_ADD_CALLS_FOR_RESULT)
    JNI_ADD_CALLS(NewObject)
}
