/* A thread's own waits: sleeping, the permit behind LockSupport, and interrupts. */
#pragma once

#include "vm/thread/futex.h"
#include "vm/thread/thread.h"

/* `time` is in milliseconds since the epoch if absolute, otherwise in nanoseconds with 0 for no limit.
 * Returns with an exception pending if one was sent to the thread. */
void thread_park(Thread *thread, bool is_absolute, int64_t time);

/* These take a java.lang.Thread, which need not be running. Java code has set its `interrupted` field. */
void thread_unpark(Object *thread_object);
void thread_interrupt(Object *thread_object);

/* Returns false with an exception pending if the sleep was cut short. */
bool thread_sleep(Thread *thread, int64_t nanoseconds);
void thread_yield(Thread *thread);

/* Waits until the flag is set, the deadline passes, or the thread is interrupted or sent an exception.
 * Whoever sets the flag calls carrier_ring_alarm afterwards. */
void thread_await_flag(Thread *thread, const _Atomic bool *flag, Deadline deadline);
void carrier_ring_alarm(Carrier *carrier);

bool thread_is_interrupted(const Thread *thread);

/* If the thread is interrupted, clears that, throws InterruptedException and returns false. */
bool thread_check_interrupt(Thread *thread, const char *message);
