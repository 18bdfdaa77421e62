/* java.lang.VirtualThread. The library schedules it and keeps its state. From JDK 25 on, the VM takes part in
 * that for a thread that unmounts in a monitor. */
#pragma once

#include "vm/thread/thread.h"

bool is_virtual_thread(const Object *thread_object);

bool virtual_thread_is_alive(const Object *virtual_thread);

/* Without continuations, the library binds each virtual thread to a platform thread. This takes any object,
 * and NULL. */
bool is_bound_virtual_thread(const Object *object);

/* The hooks of those names. */
bool is_any_virtual_thread(const Object *object);
bool virtual_thread_is_running(const Object *virtual_thread);
void virtual_thread_blocks(Object *virtual_thread);
void virtual_thread_waits(Object *virtual_thread, int64_t milliseconds);
void virtual_thread_is_notified(Object *virtual_thread);
void virtual_thread_unblock(Object *virtual_thread);

/* The rest need the world to be stopped. */

ThreadStatus virtual_thread_status(const Object *virtual_thread);

/* The Thread that has the frames of a platform thread, or of a virtual one that is mounted. Otherwise NULL.
 */
Thread *running_stack_of(const Object *thread_object);

/* Schedules it from a carrier whose guest has just yielded, which spares the wake-up of the library's thread.
 */
void virtual_thread_unblock_now(Thread *host, Object *virtual_thread);
