#include "classlib-glue/virtual/virtual_threads.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/jvmti/agents.h"
#include "classlib-glue/library.h"
#include "classlib-glue/management/thread_lookup.h"
#include "classlib-glue/routines/routines.h"
#include "vm/heap/handles.h"
#include "vm/interp/call.h"
#include "vm/thread/continuation/continuation.h"
#include "vm/thread/futex.h"
#include "vm/thread/safepoint.h"

#include <pthread.h>

#define THREAD "java/lang/Thread"
#define VIRTUAL_THREAD "java/lang/VirtualThread"

/* VirtualThread.state. JDK 21 lacks those of monitors. */
enum {
    STATE_NEW = 0,
    STATE_RUNNING = 2,
    STATE_PARKED = 4,
    STATE_PINNED = 5,
    STATE_TIMED_PARKED = 7,
    STATE_TIMED_PINNED = 8,
    STATE_BLOCKING = 12,
    STATE_BLOCKED = 13,
    STATE_WAITING = 15,
    STATE_WAIT = 16,
    STATE_TIMED_WAITING = 17,
    STATE_TIMED_WAIT = 18,
    STATE_TERMINATED = 99,
    STATE_SUSPENDED = 1 << 8,
};

bool is_virtual_thread(const Object *thread_object) {
    return object_class(thread_object) == library_class_if_loaded(LIB_VIRTUAL_THREAD);
}

bool is_bound_virtual_thread(const Object *object) {
    return object && object_class(object) == library_class_if_loaded(LIB_BOUND_VIRTUAL_THREAD);
}

bool is_any_virtual_thread(const Object *object) {
    return is_bound_virtual_thread(object) || (object && is_virtual_thread(object));
}

static _Atomic int32_t *state_of(const Object *virtual_thread) {
    return &FIELD_AT(_Atomic int32_t, virtual_thread, library_fields.virtual_state);
}

bool virtual_thread_is_alive(const Object *virtual_thread) {
    int32_t state = *state_of(virtual_thread);
    return state != STATE_NEW && state != STATE_TERMINATED;
}

bool virtual_thread_is_running(const Object *virtual_thread) {
    return *state_of(virtual_thread) == STATE_RUNNING;
}

void virtual_thread_blocks(Object *virtual_thread) {
    *state_of(virtual_thread) = STATE_BLOCKING;
}

void virtual_thread_waits(Object *virtual_thread, int64_t milliseconds) {
    FIELD_AT(_Atomic bool, virtual_thread, library_fields.virtual_is_notified) = false;
    FIELD_AT(int64_t, virtual_thread, library_fields.virtual_timeout) = milliseconds;
    *state_of(virtual_thread) = milliseconds ? STATE_TIMED_WAITING : STATE_WAITING;
}

/* If it is still on its way to waiting, the library sees the flag. */
void virtual_thread_is_notified(Object *virtual_thread) {
    FIELD_AT(_Atomic bool, virtual_thread, library_fields.virtual_is_notified) = true;
    int32_t state = *state_of(virtual_thread);
    if (state == STATE_WAIT || state == STATE_TIMED_WAIT)
        atomic_compare_exchange_strong(state_of(virtual_thread), &state, STATE_BLOCKED);
}

/* A monitor's release can run no Java code, so a thread of the library's takes over a list, and schedules it.
 */
static pthread_mutex_t unblocked_lock = PTHREAD_MUTEX_INITIALIZER;
static Handle *unblocked;
static _Atomic uint32_t is_taker_asleep;

static Handle *lock_unblocked(void) {
    pthread_mutex_lock(&unblocked_lock);
    if (!unblocked)
        unblocked = handle_new(NULL);
    return unblocked;
}

void virtual_thread_unblock(Object *virtual_thread) {
    if (atomic_exchange(&FIELD_AT(_Atomic bool, virtual_thread, library_fields.virtual_is_listed), true))
        return;
    Handle *list = lock_unblocked();
    field_store(virtual_thread, library_fields.virtual_next, list->object);
    list->object = virtual_thread;
    pthread_mutex_unlock(&unblocked_lock);
    if (atomic_exchange(&is_taker_asleep, false))
        futex_wake_one(&is_taker_asleep);
}

void virtual_thread_unblock_now(Thread *host, Object *virtual_thread) {
    static Method *_Atomic unblock;
    if (!unblock)
        unblock = class_declared_method(object_class(virtual_thread), SYMBOL("unblock"), SYMBOL("()V"));
    Object *current = host->current;
    host->current = host->object;
    call_method(host, unblock, (Value[]){object_value(virtual_thread)});
    host->current = current;
    if (host->exception) {
        host->exception = NULL;
        virtual_thread_unblock(virtual_thread);
    }
}

BUILTIN(VIRTUAL_THREAD, "takeVirtualThreadListToUnblock", "()L" VIRTUAL_THREAD ";", take_unblocked) {
    for (;;) {
        Handle *list = lock_unblocked();
        Object *first = list->object;
        list->object = NULL;
        is_taker_asleep = !first;
        pthread_mutex_unlock(&unblocked_lock);
        if (first)
            return object_value(first);
        thread_enter_safe(thread);
        futex_wait(&is_taker_asleep, true, NO_DEADLINE);
        thread_leave_safe(thread);
    }
}

ThreadStatus virtual_thread_status(const Object *virtual_thread) {
    switch (*state_of(virtual_thread) & ~STATE_SUSPENDED) {
    case STATE_NEW: return STATUS_NEW;
    case STATE_TERMINATED: return STATUS_TERMINATED;
    case STATE_PARKED:
    case STATE_PINNED: return STATUS_PARKED;
    case STATE_TIMED_PARKED:
    case STATE_TIMED_PINNED: return STATUS_PARKED_TIMED;
    case STATE_BLOCKING:
    case STATE_BLOCKED: return STATUS_BLOCKED;
    case STATE_WAIT: return STATUS_WAITING;
    case STATE_TIMED_WAIT: return STATUS_WAITING_TIMED;
    default: {
        const Thread *guest = running_stack_of(virtual_thread);
        return guest ? thread_status(guest) : STATUS_RUNNABLE;
    }
    }
}

Thread *running_stack_of(const Object *thread_object) {
    bool is_virtual = is_virtual_thread(thread_object);
    const Object *carrier =
        is_virtual ? field_load(thread_object, library_fields.virtual_carrier) : thread_object;
    const Thread *platform = carrier ? thread_of(carrier) : NULL;
    Thread *stack = platform ? platform->carrier->mounted : NULL;
    if (!is_virtual)
        return stack && stack->current == thread_object ? stack : (Thread *)platform;
    const Continuation *own = continuation_of(field_load(thread_object, library_fields.virtual_continuation));
    for (const Thread *guest = stack; guest && own; guest = guest->host)
        if (guest->continuation == own)
            return stack;
    return NULL;
}

BUILTIN(THREAD, "currentCarrierThread", "()L" THREAD ";", current_carrier_thread) {
    return object_value(thread->object);
}

BUILTIN(THREAD, "setCurrentThread", "(L" THREAD ";)V", set_current_thread) {
    thread->current = value_object(arguments[1]);
    return VOID_VALUE;
}

/* This is the first that the VM hears of a thread that is about to run. */
ROUTINE(ROUTINE_WRITES, VIRTUAL_THREAD, "notifyJvmtiMount", "(Z)V", expect_mount, Ref self,
        int32_t is_before) {
    if (is_before)
        continuation_prefetch(field_load(ref_decode(self), library_fields.virtual_continuation));
    return 0;
}

BUILTIN(VIRTUAL_THREAD, "notifyJvmtiEnd", "()V", tell_of_end) {
    agents_end_virtual_thread(value_object(arguments[0]));
    return VOID_VALUE;
}

/* An agent that wants these events gets bound threads instead, and there is no flight recorder. */
BUILTIN(VIRTUAL_THREAD, "notifyJvmtiStart", "()V", ignore_event) {
    return VOID_VALUE;
}

BUILTIN_ROW(VIRTUAL_THREAD, "notifyJvmtiMount", "(Z)V", ignore_event);
BUILTIN_ROW(VIRTUAL_THREAD, "notifyJvmtiUnmount", "(Z)V", ignore_event);
BUILTIN_ROW(VIRTUAL_THREAD, "notifyJvmtiHideFrames", "(Z)V", ignore_event);
BUILTIN_ROW(VIRTUAL_THREAD, "notifyJvmtiDisableSuspend", "(Z)V", ignore_event);
BUILTIN_ROW(VIRTUAL_THREAD, "postPinnedEvent", "(Ljava/lang/String;)V", ignore_event);
