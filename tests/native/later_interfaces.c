/* An agent, and the natives of tests/later/agents/. With any option it asks to follow virtual threads. */
#include "classlib-glue/jvmti/later_interface.h"
#include "tests/native/expect.h"

#include <stdatomic.h>

#define JVMTI(function, ...) (*jvmti)->function(jvmti __VA_OPT__(,) __VA_ARGS__)
#define NATIVE(Result, name, ...) \
    JNIEXPORT Result JNICALL Java_Agent_##name(JNIEnv *env, jclass class __VA_OPT__(,) __VA_ARGS__)

/* Places in JNI's table. */
enum { IS_VIRTUAL_THREAD = 234, GET_STRING_UTF_LENGTH_AS_LONG };

static jvmtiEnv *jvmti;
static atomic_int starts, ends;

static bool is_virtual(JNIEnv *env, jobject object) {
    return ((jboolean(*const *)(JNIEnv *, jobject)) * env)[IS_VIRTUAL_THREAD](env, object);
}

static void on_platform_thread(jvmtiEnv *own, JNIEnv *env, jthread thread) {
    EXPECT(!is_virtual(env, thread));
}

static void on_start(jvmtiEnv *own, JNIEnv *env, jthread thread) {
    starts += is_virtual(env, thread);
}

static void on_end(jvmtiEnv *own, JNIEnv *env, jthread thread) {
    ends += is_virtual(env, thread);
}

static void follow_virtual_threads(void) {
    jvmtiCapabilities wanted = {.can_suspend = 1};
    ((unsigned char *)&wanted)[VIRTUAL_THREADS_CAPABILITY_BIT / 8] |= 1 << VIRTUAL_THREADS_CAPABILITY_BIT % 8;
    EXPECT(!JVMTI(AddCapabilities, &wanted));
    LaterCallbacks callbacks = {
        {.ThreadStart = on_platform_thread, .ThreadEnd = on_platform_thread}, on_start, on_end};
    EXPECT(!JVMTI(SetEventCallbacks, &callbacks.of_17, sizeof callbacks));
    const jvmtiEvent events[] = {JVMTI_EVENT_THREAD_END, JVMTI_EVENT_VIRTUAL_THREAD_START,
                                 JVMTI_EVENT_VIRTUAL_THREAD_END};
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        EXPECT(!JVMTI(SetEventNotificationMode, JVMTI_ENABLE, events[i], NULL));
}

JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    enum { JVMTI_VERSION_OF_21 = 0x30150000 };
    EXPECT((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_OF_21) == JNI_OK);
    if (options && *options)
        follow_virtual_threads();
    return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *vm, char *options, void *reserved) {
    return JNI_OK;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *vm, void *reserved) {
    enum { JNI_VERSION_OF_21 = 0x00150000 };
    return JNI_VERSION_OF_21;
}

NATIVE(jint, jniVersion) {
    return JNI(GetVersion);
}

NATIVE(jint, jvmtiVersion) {
    jint version;
    EXPECT(!JVMTI(GetVersionNumber, &version));
    return version;
}

NATIVE(jboolean, isVirtual, jobject object) {
    return is_virtual(env, object);
}

NATIVE(jlong, utfLength, jstring string) {
    return ((jlong(*const *)(JNIEnv *, jstring)) * env)[GET_STRING_UTF_LENGTH_AS_LONG](env, string);
}

NATIVE(jthread, current) {
    jthread thread;
    EXPECT(!JVMTI(GetCurrentThread, &thread));
    return thread;
}

NATIVE(jint, state, jthread thread) {
    jint state;
    EXPECT(!JVMTI(GetThreadState, thread, &state));
    return state;
}

NATIVE(jthreadGroup, groupOfDaemon, jthread thread) {
    jvmtiThreadInfo info;
    EXPECT(!JVMTI(GetThreadInfo, thread, &info) && info.is_daemon);
    return info.thread_group;
}

NATIVE(jboolean, isInMethod, jthread thread, jobject method) {
    jvmtiFrameInfo frames[64];
    jint count;
    EXPECT(!JVMTI(GetStackTrace, thread, 0, 64, frames, &count));
    if (thread) {
        jvmtiStackInfo *stack;
        EXPECT(!JVMTI(GetThreadListStackTraces, 1, &thread, 64, &stack) && stack->frame_count == count);
    }
    while (count > 0 && frames[count - 1].method != JNI(FromReflectedMethod, method))
        count--;
    return count > 0;
}

NATIVE(jlong, exchangeStorage, jthread thread, jlong value) {
    void *before;
    EXPECT(!JVMTI(GetThreadLocalStorage, thread, &before));
    EXPECT(!JVMTI(SetThreadLocalStorage, thread, (void *)value));
    return (jlong)before;
}

static bool holds(JNIEnv *env, const jobject *list, jint count, jobject wanted) {
    while (count > 0 && !JNI(IsSameObject, list[count - 1], wanted))
        count--;
    return count > 0;
}

NATIVE(jboolean, isListed, jthread thread) {
    jint count;
    jthread *threads;
    EXPECT(!JVMTI(GetAllThreads, &count, &threads));
    return holds(env, threads, count, thread);
}

NATIVE(jboolean, hasSubgroup, jthreadGroup parent, jthreadGroup child) {
    jint thread_count, count;
    jobject *threads, *groups;
    EXPECT(!JVMTI(GetThreadGroupChildren, parent, &thread_count, &threads, &count, &groups));
    return holds(env, groups, count, child);
}

NATIVE(void, setAllSuspended, jboolean is_suspended, jthread excepted) {
    jvmtiError (*function)(jvmtiEnv *, jint, const jthread *) =
        is_suspended ? (*jvmti)->SUSPEND_ALL_VIRTUAL_THREADS : (*jvmti)->RESUME_ALL_VIRTUAL_THREADS;
    EXPECT(!function(jvmti, 1, &excepted));
}

NATIVE(jint, starts) {
    return starts;
}

NATIVE(jint, ends) {
    return ends;
}
