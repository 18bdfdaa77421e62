/* The checking functions that call Java. All three ways to pass arguments end in the one with an array. */
#include "vm/jni/calls.h"

#include "vm/classfile/descriptor.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/locals.h"

#include <string.h>

/* `object` and `class` are NULL where that kind of call has none. */
static const Method *check_callee(Check check, JniCall kind, jobject object, jclass class, jmethodID id) {
    const Method *method = check_method_id(check, id, kind == JNI_CALL_STATIC);
    if (kind == JNI_CALL_VIRTUAL || kind == JNI_CALL_NONVIRTUAL)
        check_instance(check, object, method->holder);
    if (kind != JNI_CALL_VIRTUAL)
        check_holder(check, check_class(check, class), method->holder);
    if (kind == JNI_CALL_NEW && strcmp(method->info->name->text, "<init>") != 0)
        check_fail(check, "%s is not a constructor", method->info->name->text);
    return method;
}

/* Discarding a result is harmless. Taking a number for a reference is not. */
static void check_result_type(Check check, const Method *method, JavaType wanted) {
    JavaType type = method->result_type;
    if (wanted == type || wanted == TYPE_VOID)
        return;
    if (wanted == TYPE_REFERENCE && type != TYPE_VOID)
        check_fail(check, "%s returns %s", method->info->name->text, type_name(type));
    check_warn(check, "%s returns %s", method->info->name->text,
               type == TYPE_REFERENCE ? "an object" : type_name(type));
}

static void take_arguments(Check check, const Method *method, JniArguments arguments, jvalue *values) {
    for (unsigned i = !method_is_static(method); i < method->argument_count; i++, values++) {
        *values = jni_next_argument(&arguments, method->argument_types[i]);
        if (method->argument_types[i] == TYPE_REFERENCE)
            check_reference(check, values->l);
    }
}

static jvalue call(Check check, JniCall kind, JavaType result_type, jobject object, jclass class,
                   jmethodID id, JniArguments arguments) {
    const Method *method = check_callee(check, kind, object, class, id);
    jvalue values[method->argument_count + 1];
    take_arguments(check, method, arguments, values);
    if (kind != JNI_CALL_NEW)
        check_result_type(check, method, result_type);
    jvalue result = jni_call(check.env, kind, object ?: class, id, (JniArguments){.array = values});
    /* A new object that is null tells of the exception. */
    if (kind != JNI_CALL_NEW)
        env_thread(check.env)->jni_locals->unchecked_call = check.function;
    return result;
}

/* Defines Name, NameV and NameA. The last arguments are the parameters between `env` and `id`. */
#define DEFINE_CALLS(Name, Type, java_type, member, kind, object, class, ...)                                \
    static Type Name##A(JNIEnv *env, __VA_ARGS__, jmethodID id, const jvalue *array) {                       \
        BEGIN_CHECK(ORDINARY);                                                                               \
        return (Type)call(check, kind, java_type, object, class, id, (JniArguments){.array = array}).member; \
    }                                                                                                        \
    static Type Name##V(JNIEnv *env, __VA_ARGS__, jmethodID id, va_list given) {                             \
        BEGIN_CHECK(ORDINARY);                                                                               \
        va_list list;                                                                                        \
        va_copy(list, given);                                                                                \
        jvalue result = call(check, kind, java_type, object, class, id, (JniArguments){.list = &list});      \
        va_end(list);                                                                                        \
        return (Type)result.member;                                                                          \
    }                                                                                                        \
    static Type Name(JNIEnv *env, __VA_ARGS__, jmethodID id, ...) {                                          \
        BEGIN_CHECK(ORDINARY);                                                                               \
        va_list list;                                                                                        \
        va_start(list, id);                                                                                  \
        jvalue result = call(check, kind, java_type, object, class, id, (JniArguments){.list = &list});      \
        va_end(list);                                                                                        \
        return (Type)result.member;                                                                          \
    }

#define DEFINE_FOR_RESULT(Name, Type, java_type, member)                                                     \
    DEFINE_CALLS(Call##Name##Method, Type, java_type, member, JNI_CALL_VIRTUAL, object, NULL,                \
                 jobject object)                                                                             \
    DEFINE_CALLS(CallNonvirtual##Name##Method, Type, java_type, member, JNI_CALL_NONVIRTUAL, object, class,  \
                 jobject object, jclass class)                                                               \
    DEFINE_CALLS(CallStatic##Name##Method, Type, java_type, member, JNI_CALL_STATIC, NULL, class,            \
                 jclass class)

JNI_RESULTS(DEFINE_FOR_RESULT)
DEFINE_CALLS(NewObject, jobject, TYPE_REFERENCE, l, JNI_CALL_NEW, NULL, class, jclass class)

void check_add_call_functions(JniTable *table) {
    JNI_RESULTS(JNI_ADD_CALLS_FOR_RESULT)
    JNI_ADD_CALLS(NewObject)
}
