/* JDK 17, and the natives that only it has. */
#include "classlib-glue/invoke/member_name.h"
#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/stack_walker.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/thread/park.h"
#include "vm/thread/requests.h"

Value find_native_by_loader(Thread *thread, const Method *method, Object *symbol) {
    return call_named(thread, known_classes[KNOWN_CLASS_LOADER], "findNative",
                      "(Ljava/lang/ClassLoader;Ljava/lang/String;)J",
                      (Value[]){object_value(method->holder->loader->object), object_value(symbol)});
}

void fill_frame_with_member_name(Thread *thread, Array *frames, int32_t index, const FrameWalk *walk,
                                 bool is_class_only) {
    if (is_class_only)
        element_store(frames, index, walk->method->holder->mirror);
    else
        member_name_set_method(field_load(element_load(frames, index), library_fields.frame_info_member_name),
                               walk->method);
}

Method *frame_member_name_method(const Object *frame_info) {
    return member_name_method(field_load(frame_info, library_fields.frame_info_member_name));
}

const Release jdk17 = {
    .number = 17,
    .direct_buffer_constructor = "(JI)V",
    .links_with_pool_index = true,
    .lists_threads_in_groups = true,
    .find_native = find_native_by_loader,
    .fill_frame = fill_frame_with_member_name,
    .frame_method = frame_member_name_method,
};

JNIEXPORT void JVM_StopThread(JNIEnv *env, jobject target, jobject exception) {
    ENTER_VM(env);
    Object *object = jni_object(target);
    if (!exception)
        throw_null_pointer(thread);
    else if (thread_of(object))
        thread_send_exception(thread, object, jni_object(exception));
    else
        FIELD_AT(bool, object, library_fields.thread_stillborn) = true;
}

JNIEXPORT void JVM_SuspendThread(JNIEnv *env, jobject target) {
    ENTER_VM(env);
    thread_suspend(thread, jni_object(target));
}

JNIEXPORT void JVM_ResumeThread(JNIEnv *env, jobject target) {
    ENTER_VM(env);
    thread_resume(thread, jni_object(target));
}

/* Later releases import the rest with other parameters, and have builtins in their place. */

JNIEXPORT void JVM_Sleep(JNIEnv *env, jclass thread_class, jlong milliseconds) {
    ENTER_VM(env);
    thread_sleep(thread, milliseconds < 0 ? -1 : milliseconds_to_nanoseconds(milliseconds));
}

JNIEXPORT jobject JVM_CallStackWalk(JNIEnv *env, jobject walker, jlong mode, jint skip_count, jint batch_size,
                                    jint start, jobjectArray frames) {
    ENTER_VM(env);
    FrameBatch batch = {mode, (Array *)jni_object(frames), start, batch_size};
    return jni_local(thread, stack_walker_start(thread, jni_object(walker), NULL, skip_count, batch));
}

JNIEXPORT jint JVM_MoreStackWalk(JNIEnv *env, jobject walker, jlong mode, jlong anchor, jint batch_size,
                                 jint start, jobjectArray frames) {
    ENTER_VM(env);
    return start + stack_walker_fetch(thread, anchor,
                                      (FrameBatch){mode, (Array *)jni_object(frames), start, batch_size});
}

/* The caller holds the throwable's monitor, so the backtrace stays as it is. */
JNIEXPORT void JVM_InitStackTraceElementArray(JNIEnv *env, jobjectArray elements, jobject throwable) {
    ENTER_VM(env);
    backtrace_fill_elements(thread, field_load(jni_object(throwable), library_fields.throwable_backtrace),
                            (Array *)jni_object(elements));
}
