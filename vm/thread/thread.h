/* Threads. A Thread is the state of one Java stack, and a Carrier that of the system thread running it.
 * They are apart because a virtual thread changes carrier: never keep `thread->carrier` across a call.
 *
 * A carrier is in the Java state (running Java or VM code; it may touch the heap and must poll) or safe
 * (blocked or in native code; it touches no object, and counts as stopped). */
#pragma once

#include "vm/heap/free_lists.h"
#include "vm/object/object.h"

typedef struct Frame Frame;
typedef struct RootVisitor RootVisitor;
typedef struct Thread Thread;

typedef struct Carrier {
    FreeLists free_lists;
    uint64_t allocated_bytes; /* Counted by the heap at each refill. */
    Thread *mounted;
} Carrier;

#define POLL_ARMED UINTPTR_MAX

struct Thread {
    /* The lowest native stack address for Java code, with room below it for C. To stop the thread it is
     * set to POLL_ARMED, so one comparison at a method's entry is both stack check and poll. */
    _Atomic uintptr_t stack_limit;
    Carrier *carrier;
    Object *exception; /* Pending. */
    Frame *top_frame;  /* See vm/code/frame.h. */
    Object *object;    /* The java.lang.Thread. */
    uint32_t thin_lock_word;

    /* The interpreter's own stack, which grows upwards. */
    char *interpreter_stack, *interpreter_stack_end;

    const struct JNINativeInterface_ *jni_functions; /* A JNIEnv is the address of this member. */
    struct JniLocals *jni_locals;
};

/* NULL on a system thread that is not attached. */
Thread *thread_current(void);

/* Makes the calling system thread a Java thread, in the Java state, with no java.lang.Thread yet.
 * A thread that has none, such as the compiler's, is invisible to the program and runs no Java code. */
Thread *thread_attach(bool is_daemon);
void thread_detach(Thread *thread);

/* Calls `visit` for each attached thread. The world is stopped. */
void threads_for_each(void (*visit)(Thread *thread, void *context), void *context);

/* Visits each thread's native stack and saved registers, its frames (frames_visit_roots), its JNI locals
 * and the objects in its record. That includes the thread which stopped the world. */
void threads_visit_roots(RootVisitor *visitor);
