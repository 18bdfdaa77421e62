/* Entering the VM from native code, and JNI references.
 * A reference is the address of a slot that holds its object, with the kind of slot in its low bits.
 * What a slot names does not move, so native code may read it, and the object's primitive data, while it is
 * safe. */
#pragma once

#include "vm/link/member.h"
#include "vm/thread/safepoint.h"
#include "vm/thread/thread.h"

#include <jni.h>

static inline JNIEnv *thread_env(Thread *thread) {
    return (JNIEnv *)&thread->carrier->jni_functions;
}

/* Native code may keep its JNIEnv for as long as its system thread lives, so that belongs to the carrier. */
static inline Thread *env_thread(JNIEnv *env) {
    const Carrier *carrier = (Carrier *)((char *)env - offsetof(Carrier, jni_functions));
    return atomic_load_explicit(&carrier->mounted, memory_order_relaxed);
}

/* What an entry must put back when it returns to native code. */
typedef struct VmEntry {
    Thread *thread;
    /* The exception that the caller left pending. VM code expects none, so it waits here, and is pending
     * again afterwards unless the entry throws another. */
    Object *pending;
    bool was_safe;
    SavedRegisters saved; /* If it was: the roots of the VM code that called the native code. */
} VmEntry;

static inline Thread *vm_enter(VmEntry *entry, JNIEnv *env) {
    Thread *thread = env_thread(env);
    entry->thread = thread;
    entry->was_safe = thread_is_safe(thread);
    if (LIKELY(entry->was_safe)) {
        entry->saved = thread->saved;
        thread_leave_safe(thread);
    }
    entry->pending = thread->exception;
    thread->exception = NULL;
    return thread;
}

static inline void vm_leave(VmEntry *entry) {
    Thread *thread = entry->thread;
    if (UNLIKELY(entry->pending) && !thread->exception)
        thread->exception = entry->pending;
    if (LIKELY(entry->was_safe))
        thread_return_to_safe(thread, &entry->saved);
}

/* Opens a JNI or JVM_* function: declares `thread`, which is in the Java state until the function returns. */
#define ENTER_VM(env)                                         \
    VmEntry vm_entry __attribute__((cleanup(vm_leave)));      \
    Thread *thread __attribute__((unused)) = vm_enter(&vm_entry, env)

enum { JNI_TAG_LOCAL = 0, JNI_TAG_GLOBAL = 1, JNI_TAG_WEAK = 2, JNI_TAG_MASK = 3 };

/* These take NULL to NULL. Only in the Java state does the result keep its object alive by itself. */
static inline Object *jni_object(jobject reference) {
    return reference ? *(Object **)((uintptr_t)reference & ~(uintptr_t)JNI_TAG_MASK) : NULL;
}

static inline Class *jni_class(jclass reference) {
    const Object *mirror = jni_object(reference);
    return mirror ? mirror_class(mirror) : NULL;
}

/* These need the Java state, and take NULL to NULL. */
jobject jni_local(Thread *thread, const void *object);

static inline jclass jni_local_class(Thread *thread, const Class *class) {
    return class ? jni_local(thread, class->mirror) : NULL;
}

/* Called by thread_attach, thread_detach and threads_visit_roots. */
void jni_thread_start(Thread *thread);
void jni_thread_end(Thread *thread);
void jni_visit_locals(const Thread *thread, RootVisitor *visitor);
