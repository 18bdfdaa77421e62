/* Entering the VM from native code, and JNI references. */
#pragma once

#include "vm/link/member.h"
#include "vm/thread/thread.h"

#include <jni.h>

static inline JNIEnv *thread_env(Thread *thread) {
    return (JNIEnv *)&thread->jni_functions;
}

/* What an entry must put back when it returns to native code. */
typedef struct VmEntry {
    Thread *thread;
} VmEntry;

Thread *vm_enter(VmEntry *entry, JNIEnv *env);
void vm_leave(VmEntry *entry);

/* Opens a JNI or JVM_* function: declares `thread`, which is in the Java state until the function returns. */
#define ENTER_VM(env)                                         \
    VmEntry vm_entry __attribute__((cleanup(vm_leave)));      \
    Thread *thread __attribute__((unused)) = vm_enter(&vm_entry, env)

/* These need the Java state, and take NULL to NULL. */
Object *jni_object(jobject reference);
Class *jni_class(jclass reference);
jobject jni_local(Thread *thread, const void *object);

/* Called by thread_attach, thread_detach and threads_visit_roots. */
void jni_thread_start(Thread *thread);
void jni_thread_end(Thread *thread);
void jni_visit_locals(const Thread *thread, RootVisitor *visitor);
