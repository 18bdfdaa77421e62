/* Java monitors. Compiled code counts the holds of a lock that is reserved for its thread, swaps between
 * LOCK_FREE and its thin_lock_word with compare-and-exchange, and calls here for the rest. */
#pragma once

#include "vm/thread/thread.h"

/* These never stop or throw, and return whether they did it. The second fails only if the lock is not held.
 * Further holds on one shared lock at a time are counted in the Thread, with no atomic instruction, and go
 * first. */
bool monitor_try_enter(Thread *thread, Object *object);
bool monitor_try_exit(Thread *thread, Object *object);

/* The unpinned forms are for bytecode: a virtual thread may unmount in them. */
void monitor_enter(Thread *thread, Object *object);
void monitor_enter_unpinned(Thread *thread, Object *object);

/* These return false with an exception pending if they fail. */
bool monitor_exit(Thread *thread, Object *object);
bool monitor_wait(Thread *thread, Object *object, int64_t milliseconds);
bool monitor_wait_unpinned(Thread *thread, Object *object, int64_t milliseconds);
bool monitor_notify(Thread *thread, Object *object, bool all);

bool monitor_is_held(const Thread *thread, const Object *object);

/* JNI's MonitorEnter, whose locks no frame releases. The other releases them when the thread ends. */
void monitor_enter_natively(Thread *thread, Object *object);
void monitors_release_native(Thread *thread);
bool monitors_are_held_natively(const Thread *thread);

/* The platform thread that holds it or carries its holder, or NULL. The world is stopped. */
Thread *monitor_owner(const Object *object);

/* Frees the inflated monitors that nobody holds or waits for. Called before marking, with the world
 * stopped; the objects of the others are visited as roots. */
void monitors_deflate(RootVisitor *visitor, bool is_minor);
