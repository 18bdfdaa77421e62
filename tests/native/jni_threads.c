/* For JniThreads.java: threads that native code starts. */
#include "tests/native/expect.h"

#include <pthread.h>

typedef struct Task {
    JavaVM *vm;
    JavaVMAttachArgs attach;
    bool is_daemon;
    jobject lock, body;
} Task;

static void *run_task(void *argument) {
    Task *task = argument;
    JavaVM *vm = task->vm;
    JNIEnv *env;
    EXPECT((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10) == JNI_EDETACHED);
    if (task->is_daemon)
        EXPECT((*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, &task->attach) == JNI_OK);
    else
        EXPECT((*vm)->AttachCurrentThread(vm, (void **)&env, &task->attach) == JNI_OK);

    EXPECT(JNI(FindClass, "JniThreads")); /* With no Java frame, the system loader is asked. */
    jstring text = JNI(NewStringUTF, "outlives the call");
    if (task->lock)
        EXPECT(JNI(MonitorEnter, task->lock) == JNI_OK);
    JNI(CallVoidMethod, task->body, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
    EXPECT(JNI(GetStringLength, text) == 17);

    EXPECT((*vm)->DetachCurrentThread(vm) == JNI_OK);
    EXPECT((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10) == JNI_EDETACHED);
    return NULL;
}

JNIEXPORT void Java_JniThreads_runAttached(JNIEnv *env, jclass test, jstring name, jobject group,
                                           jboolean is_daemon, jobject lock, jobject body) {
    const char *text = name ? JNI(GetStringUTFChars, name, NULL) : NULL;
    Task task = {.attach = {JNI_VERSION_10, (char *)text, JNI(NewGlobalRef, group)},
                 .is_daemon = is_daemon,
                 .lock = JNI(NewGlobalRef, lock),
                 .body = JNI(NewGlobalRef, body)};
    EXPECT(JNI(GetJavaVM, &task.vm) == JNI_OK);
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, run_task, &task) == 0);
    EXPECT(pthread_join(thread, NULL) == 0);
    JNI(DeleteGlobalRef, task.attach.group);
    JNI(DeleteGlobalRef, task.lock);
    JNI(DeleteGlobalRef, task.body);
    if (name)
        JNI(ReleaseStringUTFChars, name, text);
}

JNIEXPORT void Java_JniThreads_checkAttachedAlready(JNIEnv *env, jclass test) {
    JavaVM *vm;
    void *again;
    JNI(GetJavaVM, &vm);
    EXPECT((*vm)->AttachCurrentThread(vm, &again, NULL) == JNI_OK && again == env);
    EXPECT((*vm)->GetEnv(vm, &again, 0x7f0000) == JNI_EVERSION);
    EXPECT((*vm)->DetachCurrentThread(vm) == JNI_ERR); /* Java frames are on the stack. */
}
