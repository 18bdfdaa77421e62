/* The native methods of Thread, and Object's wait and notify. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "classlib-glue/routines/routines.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"
#include "vm/thread/monitor.h"
#include "vm/thread/park.h"
#include "vm/thread/processors.h"

NATIVE_BUILTIN("java/lang/Object", "wait", "(J)V", object_wait) {
    monitor_wait_unpinned(thread, value_object(arguments[0]), arguments[1].j);
    return VOID_VALUE;
}

BUILTIN_ROW("java/lang/Object", "wait0", "(J)V", object_wait);

BUILTIN("java/lang/Object", "notify", "()V", object_notify) {
    monitor_notify(thread, value_object(arguments[0]), false);
    return VOID_VALUE;
}

BUILTIN("java/lang/Object", "notifyAll", "()V", object_notify_all) {
    monitor_notify(thread, value_object(arguments[0]), true);
    return VOID_VALUE;
}

static int64_t notify_if_held(Ref object, bool all) {
    Thread *thread = thread_current();
    return monitor_is_held(thread, ref_decode(object)) ? monitor_notify(thread, ref_decode(object), all)
                                                       : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_WRITES, "java/lang/Object", "notify", "()V", notify_one, Ref object) {
    return notify_if_held(object, false);
}

ROUTINE(ROUTINE_WRITES, "java/lang/Object", "notifyAll", "()V", notify_all, Ref object) {
    return notify_if_held(object, true);
}

BUILTIN("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", current_thread) {
    return object_value(thread->current);
}

JNIEXPORT jobject JVM_CurrentThread(JNIEnv *env, jclass thread_class) {
    ENTER_VM(env);
    return jni_local(thread, thread->current);
}

static bool holds_lock(Thread *thread, const Object *object) {
    if (object)
        return monitor_is_held(thread, object);
    throw_null_pointer(thread);
    return false;
}

BUILTIN("java/lang/Thread", "holdsLock", "(Ljava/lang/Object;)Z", thread_holds_lock) {
    return int_value(holds_lock(thread, value_object(arguments[0])));
}

/* As a writer, it keeps its place among locks and unlocks. */
ROUTINE(ROUTINE_WRITES, "java/lang/Thread", "holdsLock", "(Ljava/lang/Object;)Z", test_lock, Ref object) {
    return object ? monitor_is_held(thread_current(), ref_decode(object)) : ROUTINE_DECLINES;
}

JNIEXPORT jboolean JVM_HoldsLock(JNIEnv *env, jclass thread_class, jobject object) {
    ENTER_VM(env);
    return holds_lock(thread, jni_object(object));
}

JNIEXPORT void JVM_StartThread(JNIEnv *env, jobject target) {
    ENTER_VM(env);
    java_thread_start(thread, jni_object(target));
}

/* Linux lets only root raise a priority, so priorities are recorded and do not affect scheduling. */
JNIEXPORT void JVM_SetThreadPriority(JNIEnv *env, jobject target, jint priority) {
    ENTER_VM(env);
    FIELD_AT(int32_t, thread_fields(jni_object(target)), library_fields.thread_priority) = priority;
}

JNIEXPORT void JVM_Yield(JNIEnv *env, jclass thread_class) {
    ENTER_VM(env);
    thread_yield(thread);
}

JNIEXPORT void JVM_Interrupt(JNIEnv *env, jobject target) {
    ENTER_VM(env);
    thread_interrupt(jni_object(target));
}

JNIEXPORT void JVM_SetNativeThreadName(JNIEnv *env, jobject target, jstring name) {
    ENTER_VM(env);
    if (jni_object(target) == thread->object)
        java_thread_update_native_name(thread);
}

JNIEXPORT jobjectArray JVM_GetAllThreads(JNIEnv *env, jclass thread_class) {
    ENTER_VM(env);
    return jni_local(thread, java_threads_alive(thread));
}

JNIEXPORT jint JVM_ActiveProcessorCount(void) {
    return processor_count();
}
