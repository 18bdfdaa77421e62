/* JNI's functions for exceptions. The one that native code has pending is in vm_entry.pending. */
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/embedder.h"

#include <stdio.h>
#include <stdlib.h>

static jint Throw(JNIEnv *env, jthrowable throwable) {
    ENTER_VM(env);
    thread->exception = jni_object(throwable);
    return thread->exception ? JNI_OK : JNI_ERR;
}

static Object *construct_throwable(Thread *thread, Class *class, const char *message) {
    if (!message)
        return instance_construct(thread, class, "()V", NULL);
    Object *text = string_from_text(thread, message);
    if (!text)
        return NULL;
    return instance_construct(thread, class, "(Ljava/lang/String;)V", (Value[]){object_value(text)});
}

/* If the throwable cannot be made, the reason is thrown instead, which HotSpot too reports as success. */
static jint ThrowNew(JNIEnv *env, jclass class, const char *message) {
    ENTER_VM(env);
    Object *throwable = construct_throwable(thread, jni_class(class), message);
    if (throwable)
        thread->exception = throwable;
    return JNI_OK;
}

static jboolean ExceptionCheck(JNIEnv *env) {
    return env_thread(env)->exception != NULL;
}

static jthrowable ExceptionOccurred(JNIEnv *env) {
    if (!ExceptionCheck(env))
        return NULL;
    ENTER_VM(env);
    return jni_local(thread, vm_entry.pending);
}

static void ExceptionClear(JNIEnv *env) {
    ENTER_VM(env);
    vm_entry.pending = NULL;
}

static void ExceptionDescribe(JNIEnv *env) {
    ENTER_VM(env);
    thread->exception = vm_entry.pending;
    vm_entry.pending = NULL;
    if (!thread->exception)
        return;
    char *name = string_to_utf8(field_load(thread->current, classlib_layout.thread_name));
    fprintf(vm_stderr(), "Exception in thread \"%s\" ", name);
    free(name);
    exception_describe(thread);
}

static void FatalError(JNIEnv *env, const char *message) {
    ENTER_VM(env);
    fprintf(vm_stdout(), "FATAL ERROR in native method: %s\n", message);
    classlib_hooks.print_stack(thread);
    vm_abort();
}

void jni_add_exception_functions(JniTable *table) {
    table->Throw = Throw;
    table->ThrowNew = ThrowNew;
    table->ExceptionCheck = ExceptionCheck;
    table->ExceptionOccurred = ExceptionOccurred;
    table->ExceptionClear = ExceptionClear;
    table->ExceptionDescribe = ExceptionDescribe;
    table->FatalError = FatalError;
}
