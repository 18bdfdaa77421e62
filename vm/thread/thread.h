/* Threads. A Thread is the state of one Java stack, and a Carrier that of the system thread running it.
 * They are apart because a virtual thread changes carrier: never keep `thread->carrier` across a call.
 * A platform thread has one of each for life. A continuation has a Thread too, which is in no list of
 * threads.
 *
 * A carrier is in the Java state (running Java or VM code; it may touch the heap and must poll) or safe
 * (blocked or in native code; it touches no object, and counts as stopped). */
#pragma once

#include "vm/heap/free_lists.h"
#include "vm/object/object.h"
#include "vm/thread/waits.h"

#include <time.h>

typedef struct Continuation Continuation;
typedef struct Frame Frame;
typedef struct RootVisitor RootVisitor;
typedef struct Thread Thread;

enum { CARRIER_IN_JAVA, CARRIER_SAFE };

typedef struct Carrier {
    FreeLists free_lists;
    uint64_t allocated_bytes; /* Counted by the heap at each refill. */
    uint64_t allocated_at_collection;
    bool wants_stack_wipe;
    _Atomic bool awaits_alarm;
    Thread *_Atomic mounted; /* The one that runs: its platform thread, or the innermost guest of that. */
    const struct JNINativeInterface_ *jni_functions; /* A JNIEnv is the address of this member. */
    _Atomic uint32_t alarm, permit;                  /* See vm/thread/park.c. */
    _Atomic uint32_t state;
    clockid_t cpu_clock; /* 0 until the system thread runs. */
} Carrier;

/* Where a thread left the Java state. The collector scans these, and the stack from that pointer up. */
typedef struct SavedRegisters {
    uintptr_t stack_pointer;
    uintptr_t callee_saved[6];
} SavedRegisters;

#define POLL_ARMED UINTPTR_MAX

struct Thread {
    /* The lowest native stack address for Java code, with room below it for C. To stop the thread it is
     * set to POLL_ARMED, so one comparison at a method's entry is both stack check and poll. */
    _Atomic uintptr_t stack_limit;
    Carrier *carrier;
    Object *exception; /* Pending. */
    Frame *top_frame;  /* See vm/code/frame.h. */
    Object *object;    /* The java.lang.Thread of the platform thread, even in a guest. */
    Object *current;   /* What Thread.currentThread() gives. */
    Object *scoped_value_cache;
    uint32_t thin_lock_word;
    Ref nested_lock; /* See monitor_try_enter. */
    uint64_t nested_holds;
    uint16_t reservation; /* The low half of a lock word that is reserved for it and not held, or
                             NO_RESERVATION. */

    /* The interpreter's own stack, which grows upwards. */
    char *interpreter_stack, *interpreter_stack_end;

    struct JniLocals *jni_locals;

    /* See vm/thread/continuation/continuation.h. The first two are for guests. */
    Continuation *continuation;
    Thread *host;
    uint32_t c_pins; /* How many C functions on the stack rely on staying with the carrier. */
    uint32_t requested_pins;
    bool has_missed_pauses; /* See parked_stack_resume. */

    SavedRegisters saved;     /* Valid while the thread is safe, or not mounted. */
    uintptr_t overflow_limit; /* What stack_limit is when it is not armed. */
    uintptr_t stack_top;      /* 0 until the system thread runs. */

    /* Requests from other threads, which the next poll serves. */
    Object *sent_exception;
    _Atomic uint32_t is_suspended;

    Object *awaited_monitor;    /* What it is blocked on, or waits for a notification from. */
    const Class *awaited_class; /* Whose initialization by another thread it waits for. */
    Waits waits;
    int64_t created_at; /* By monotonic_nanoseconds. */

    struct DivertedReturn *diverted_returns; /* See vm/code/native_frame.h. */

    struct InterpretedFrame *resumed_frame; /* See interpreter_resume_on_return. */
    const void *resumed_handler;

    bool is_daemon, is_ending, is_building_error, has_locked_natively;
    Thread *previous, *next;

    struct CountedLock *counted_locks; /* See vm/interp/counted_locks.h. */
    uint32_t reserve_size;             /* See vm/thread/stack_reserve.h. */
    bool is_using_reserve;
    bool is_linking_early;    /* See vm/interp/early_linking.h. Errors are then not made, only signalled. */
    _Atomic bool has_faulted; /* See vm/thread/mapping_faults.h. */

    _Atomic uint64_t agent_events; /* See vm/agent_hooks.h. */
    bool has_left_agents;          /* They have been told of its end. */
    Object *reported_exception;    /* To a debugger, and not yet caught. */
    const struct Frame *held_at;   /* While this is its top frame, it will not go on if it is suspended. */
    struct PendingWrite *pending_writes; /* See vm/code/pending_writes.h. */
};

extern _Thread_local Thread *thread_of_this_carrier;

/* NULL on a system thread that is not attached. */
static inline Thread *thread_current(void) {
    return thread_of_this_carrier;
}

/* Makes the calling system thread a Java thread, in the Java state, with no java.lang.Thread yet.
 * A thread that has none, such as the compiler's, is invisible to the program and runs no Java code. */
Thread *thread_attach(bool is_daemon);
void thread_detach(Thread *thread);

/* Runs `body` on a new system thread, which detaches when it returns. `object` may be NULL; otherwise it is
 * bound to the new Thread before this returns. `stack_size` is as for -Xss, with 0 for the default.
 * Returns false, with nothing pending, if the system has no room for the thread. */
MUST_CHECK bool thread_start(Thread *thread, Object *object, bool is_daemon, size_t stack_size,
                             void (*body)(Thread *thread));

/* Ties a thread to its java.lang.Thread, which is alive from then until thread_unbind. */
void thread_bind(Thread *thread, Object *object);
void thread_unbind(Thread *thread);

/* The Thread behind a java.lang.Thread, or NULL if it is not alive. Unless the world is stopped, the thread
 * may end at any time. Records are reused but never freed, so a late wake-up is merely spurious. */
Thread *thread_of(const Object *thread_object);

/* Of the threads that are, or have been, bound. */
typedef struct ThreadCounts {
    uint64_t started;
    uint32_t live, daemons, peak;
} ThreadCounts;

ThreadCounts thread_counts(void);
void thread_counts_reset_peak(void);

/* Blocks until every other thread that is not a daemon has detached. */
void threads_await_last(Thread *thread);

/* The values of Thread.threadStatus, which are JVMTI's thread states. */
typedef enum ThreadStatus {
    STATUS_NEW = 0x000,
    STATUS_TERMINATED = 0x002,
    STATUS_RUNNABLE = 0x005,
    STATUS_SLEEPING = 0x0e1,
    STATUS_WAITING = 0x191,
    STATUS_WAITING_TIMED = 0x1a1,
    STATUS_PARKED = 0x291,
    STATUS_PARKED_TIMED = 0x2a1,
    STATUS_BLOCKED = 0x401,
} ThreadStatus;

void thread_set_status(Thread *thread, ThreadStatus status);

/* Nanoseconds of processor time, or -1 if the system thread is not running. */
int64_t thread_cpu_time(const Thread *thread, bool user_only);

/* Linux's id of the system thread, or 0 if that is not running. */
pid_t thread_system_id(const Thread *thread);

/* Calls `visit` for each attached thread. The world is stopped, or the caller holds the list of threads. */
void threads_for_each(void (*visit)(Thread *thread, void *context), void *context);

/* The same, and for each guest that is mounted on them. */
void stacks_for_each(void (*visit)(Thread *thread, void *context), void *context);

/* The platform thread that locks with this word, or that carries one who does; or NULL. The world is stopped.
 */
Thread *thread_with_lock_word(uint32_t thin_lock_word);

/* The platform thread under a guest that is mounted, or else the thread itself. */
Thread *thread_platform(const Thread *thread);

/* After an error that may have cut a `finally` short: the library must find its scoped values on the stack.
 */
void thread_forget_scoped_values(Thread *thread);

/* Visits each thread's native stack and saved registers, its frames (frames_visit_roots), its JNI locals
 * and the objects in its record. That includes the thread which stopped the world. */
void threads_visit_roots(RootVisitor *visitor);
void thread_visit_roots(const Thread *thread, RootVisitor *visitor);

/* With the world stopped: the part in use of each native stack, and each thread's saved registers. */
void native_stacks_for_each(void (*visit)(const void *low, const void *high, void *context), void *context);
