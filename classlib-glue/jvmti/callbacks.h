/* Running an agent's code, which is native code. */
#pragma once

#include "classlib-glue/jvmti/environment.h"
#include "vm/jni/locals.h"

typedef struct Callout {
    Object *pending;
    LocalFrame enclosing;
    const struct Frame *held_at;
} Callout;

/* Around it: sets the pending exception aside, and opens a frame for local references. What the agent leaves
 * pending is dropped. The second waits while the thread is suspended. */
Callout callout_begin(Thread *thread);
void callout_end(Thread *thread, Callout callout);

/* Calls one agent's callback in that way. */
void event_deliver(Thread *thread, Environment *environment, const AgentEvent *event);
