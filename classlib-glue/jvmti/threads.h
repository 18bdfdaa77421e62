/* Reaching the threads and frames that agents name. */
#pragma once

#include "classlib-glue/jvmti/environment.h"
#include "vm/code/frame.h"

/* The caller's own for NULL. NULL if the reference is to anything but a thread. */
Object *thread_object_in(const Thread *thread, jthread reference);

/* What is asked of a thread. An inspection runs on the thread that asks, and never stops. */
typedef struct Inspection {
    jvmtiError (*run)(const struct Inspection *inspection);
    void *context;
    jint depth;
    /* These are filled in for it. */
    Thread *caller, *target;
    FrameWalk frame;
} Inspection;

/* Enters the VM, and stops the world unless the thread is the caller. The second first walks to the frame at
 * `depth`. */
jvmtiError inspect_thread(jthread reference, Inspection inspection);
jvmtiError inspect_frame(jthread reference, Inspection inspection);

/* For what a virtual thread on a continuation cannot give. */
jvmtiError inspect_platform_thread(jthread reference, Inspection inspection);

/* The rest need the world stopped, unless the target is the caller. */
jint frame_count(const Thread *target);

/* The rest are for a java.lang.Thread, which need not be alive. The first returns whether it is. A virtual
 * one that has yet to run has a stack with no frames. */
bool thread_visit_stack(const Object *object, void (*visit)(Thread *stack, void *context), void *context);
jint thread_state(const Object *object);
