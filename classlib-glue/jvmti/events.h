/* Which agent wants which events, and what else each keeps for a thread. Nothing here stops, unless it says
 * so. */
#pragma once

#include "classlib-glue/jvmti/environment.h"

/* Whether it has enabled the event for the thread, and has a callback for it. */
bool environment_wants(Environment *environment, const Thread *thread, jvmtiEvent kind);

/* May stop. */
void events_disable_all(Environment *environment);

/* After a thread's last event. May stop. */
void events_forget_thread(Thread *thread);
void events_forget_virtual_thread(const Object *virtual_thread);

/* A frame, by its method and the number of frames up to it. */
typedef struct FramePlace {
    const Method *method;
    jint height;
} FramePlace;

/* The world is stopped, or `target` is the caller. */
jvmtiError frame_pop_request(Environment *environment, Thread *target, FramePlace frame);
void frame_pops_clear(Environment *environment, const Thread *target);

/* Whether the thread's newest frame, which runs this method, has a request; it then has none. */
bool frame_pop_take(Environment *environment, Thread *thread, const Method *method);
