/* Stopping the world, with no signals: threads in the Java state stop at their next poll. */
#pragma once

#include "vm/thread/thread.h"

#include <pthread.h>

/* Runs `operation` on the calling thread while all others are stopped. Several may ask at once; they take
 * turns. An operation may ask again, and then runs at once. */
#define safepoint_run(thread, operation, ...) safepoint_run_named(thread, #operation, operation, __VA_ARGS__)
void safepoint_run_named(Thread *thread, const char *name, void (*operation)(void *context), void *context);

/* Stops the world and never starts it again. The calling system thread is not attached. */
void safepoint_stop_for_good(void);

static inline bool thread_must_poll(const Thread *thread) {
    return atomic_load_explicit(&thread->stack_limit, memory_order_relaxed) == POLL_ARMED;
}

/* The slow path of a poll in a loop. Returns false with an exception pending if one was sent to the thread.
 */
bool thread_poll(Thread *thread);

/* The slow path at a method's entry, taken when `stack_pointer` is below stack_limit: polls, and returns
 * false with StackOverflowError pending if the stack really is full. */
bool thread_check_stack(Thread *thread, uintptr_t stack_pointer);

/* The part of a poll that cannot throw, for a thread that has just waited and holds no lock of the VM. */
void thread_await_resume(Thread *thread);

/* Leaves the Java state. Records the caller's stack pointer and callee-saved registers as roots, so the
 * function that calls it must also call thread_leave_safe before it returns. */
void thread_enter_safe(Thread *thread);

/* Waits out any stop, and leaves the limit armed only if a request awaits. The registers have been saved. */
__attribute__((cold)) void thread_disarm(Thread *thread);

/* Returns to the Java state, first waiting for the end of any safepoint. */
static inline void thread_leave_safe(Thread *thread) {
    atomic_store_explicit(&thread->carrier->state, CARRIER_IN_JAVA, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    if (UNLIKELY(thread_must_poll(thread)))
        thread_disarm(thread);
    atomic_thread_fence(memory_order_acquire);
}

static inline bool thread_is_safe(const Thread *thread) {
    return atomic_load_explicit(&thread->carrier->state, memory_order_relaxed) == CARRIER_SAFE;
}

/* For a call from native code into the VM: copy thread->saved before thread_leave_safe, and end with this.
 * The roots are then again those of the function that called the native code. */
void thread_return_to_safe(Thread *thread, const SavedRegisters *saved);

/* For the current thread, which was armed as it became safe. It keeps every register. */
__attribute__((preserve_all, cold, visibility("hidden"))) void thread_announce_safety(void);

/* Enters the safe state with no call, for a thread whose roots all lie on its stack from `lowest` up. */
static inline void thread_enter_safe_above(Thread *thread, const void *lowest) {
    thread->saved = (SavedRegisters){(uintptr_t)lowest};
    atomic_store_explicit(&thread->carrier->state, CARRIER_SAFE, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
    if (UNLIKELY(thread_must_poll(thread)))
        thread_announce_safety();
}

/* For a signal handler on a safe thread, which must not wait: between these two, no safepoint begins.
 * The first returns false, and needs no second, if one already has. */
MUST_CHECK bool thread_hold_off_stops(Thread *thread);
void thread_allow_stops(Thread *thread);

bool thread_has_stopped_world(const Thread *thread);

/* Takes a mutex whose holder may stop at a safepoint; the thread is safe while it waits.
 * A mutex that is never held across a safepoint is taken with plain pthread_mutex_lock. */
void thread_lock_mutex(Thread *thread, pthread_mutex_t *mutex);
void thread_wait_condition(Thread *thread, pthread_cond_t *condition, pthread_mutex_t *mutex);

/* For vm/thread/ alone. Has the carrier run `to`, and returns when one switches back to `from`. */
void thread_switch(Thread *from, Thread *to);

/* Whoever holds the list of threads keeps them from detaching, and the world from being stopped. */
void thread_list_lock(Thread *thread); /* `thread` is NULL on a system thread that is not attached. */
void thread_list_unlock(void);

/* The registers with which `thread` is scanned while the world is stopped. */
const SavedRegisters *safepoint_registers(const Thread *thread);
