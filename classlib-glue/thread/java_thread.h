/* The life of a java.lang.Thread, for boot and for JNI's invocation API. The caller is in the Java state.
 * A function with a result fails through it, with an exception pending. */
#pragma once

#include "vm/thread/thread.h"

/* Makes the system and main thread groups, and the java.lang.Thread "main" for the booting thread. */
MUST_CHECK bool java_thread_create_main(Thread *thread);

/* Gives a thread from thread_attach its java.lang.Thread. A NULL `name` gives "Thread-N", and a NULL
 * `group` the main group. If this fails, the caller only calls thread_detach. */
MUST_CHECK bool java_thread_attach(Thread *thread, const char *name, Object *group);

/* Hands any pending exception to the uncaught exception handler, runs Thread.exit, releases the monitors
 * that JNI code left locked and wakes the joiners. thread_detach comes next. */
void java_thread_end(Thread *thread);

/* Ignores SIGPIPE and SIGXFSZ, and lets the handlers that Java code installs run. Call after initPhase1. */
MUST_CHECK bool java_signals_start(Thread *thread);

/* Thread.start0. */
bool java_thread_start(Thread *thread, Object *object);

/* The same, with `body` in place of Thread.run. */
MUST_CHECK bool java_thread_launch(Thread *thread, Object *object, void (*body)(Thread *thread));

Object *java_thread_system_group(void);

/* Shows the calling thread's name to tools such as top. */
void java_thread_update_native_name(const Thread *thread);

/* Starts a daemon in the system group that runs `body` in place of Thread.run. */
MUST_CHECK bool java_thread_start_service(Thread *thread, const char *name, void (*body)(Thread *thread));

/* Whether it has a java.lang.Thread whose fields can be read. One that is attaching runs that constructor
 * itself. */
bool java_thread_is_made(const Thread *thread);

/* A Thread[] of the platform threads that are alive, oldest first. */
MUST_CHECK Array *java_threads_alive(Thread *thread);
