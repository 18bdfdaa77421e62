/* What the plain and the checking functions that call Java share. */
#pragma once

#include "vm/jni/functions.h"

typedef enum JniCall { JNI_CALL_VIRTUAL, JNI_CALL_NONVIRTUAL, JNI_CALL_STATIC, JNI_CALL_NEW } JniCall;

/* The arguments, in one or the other. */
typedef struct JniArguments {
    va_list *list;
    const jvalue *array;
} JniArguments;

jvalue jni_next_argument(JniArguments *arguments, JavaType type);

/* `target` is the receiver, or the class of a new object. The result is zero if the call throws. */
jvalue jni_call(JNIEnv *env, JniCall kind, jobject target, jmethodID id, JniArguments arguments);

#define JNI_RESULTS(X)                    \
    JNI_PRIMITIVES(X)                     \
    X(Object, jobject, TYPE_REFERENCE, l) \
    X(Void, void, TYPE_VOID, j)

/* These fill in `table` with the functions of the same names. */
#define JNI_ADD_CALLS(Name)   \
    table->Name = Name;       \
    table->Name##V = Name##V; \
    table->Name##A = Name##A;

#define JNI_ADD_CALLS_FOR_RESULT(Name, ...)     \
    JNI_ADD_CALLS(Call##Name##Method)           \
    JNI_ADD_CALLS(CallNonvirtual##Name##Method) \
    JNI_ADD_CALLS(CallStatic##Name##Method)
