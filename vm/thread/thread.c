/* The list of threads, and the life of their records. A record joins the list safe and armed, so it may join
 * before its system thread runs. The list changes only under thread_list_lock. */
#include "vm/thread/thread.h"

#include "vm/agent_hooks.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame.h"
#include "vm/heap/heap.h"
#include "vm/heap/root_visitor.h"
#include "vm/jni/entry.h"
#include "vm/profiler/cpu_timers.h"
#include "vm/support/containers.h"
#include "vm/support/fatal.h"
#include "vm/thread/futex.h"
#include "vm/thread/reservation.h"
#include "vm/thread/safepoint.h"
#include "vm/thread/stack.h"

typedef struct ThreadRecord {
    Thread thread;
    Carrier carrier;
    void (*body)(Thread *thread);
} ThreadRecord;

_Thread_local Thread *thread_of_this_carrier;
static Thread *oldest, *newest, *unused;
static Thread **records; /* By their numbers, less one. */
static _Atomic uint32_t non_daemon_count;
static pthread_mutex_t counts_lock = PTHREAD_MUTEX_INITIALIZER;
static ThreadCounts counts;

static ThreadRecord *take_blank_record(void) {
    ThreadRecord *record = (ThreadRecord *)unused;
    uint32_t thin_lock_word;
    if (record) {
        unused = record->thread.next;
        thin_lock_word = record->thread.thin_lock_word;
    } else {
        record = checked_calloc(1, sizeof *record);
        arrput(records, &record->thread);
        thin_lock_word = (uint32_t)arrlen(records) << LOCK_OWNER_SHIFT;
    }
    *record = (ThreadRecord){
        .thread = {.stack_limit = POLL_ARMED, .carrier = &record->carrier, .thin_lock_word = thin_lock_word},
        .carrier = {.mounted = &record->thread, .state = CARRIER_SAFE},
    };
    return record;
}

static ThreadRecord *add_record(Thread *caller, bool is_daemon) {
    thread_list_lock(caller);
    ThreadRecord *record = take_blank_record();
    Thread *thread = &record->thread;
    thread->is_daemon = is_daemon;
    thread->waits.kind = WAIT_NONE;
    thread->created_at = monotonic_nanoseconds();
    jni_thread_start(thread);
    reservation_start_thread(thread);

    thread->previous = newest;
    *(newest ? &newest->next : &oldest) = thread;
    newest = thread;
    if (!is_daemon)
        atomic_fetch_add(&non_daemon_count, 1);
    thread_list_unlock();
    return record;
}

static void remove_record(Thread *caller, Thread *thread) {
    bool is_daemon = thread->is_daemon;
    stack_unmap_interpreter(thread);

    thread_list_lock(caller);
    *(thread->previous ? &thread->previous->next : &oldest) = thread->next;
    *(thread->next ? &thread->next->previous : &newest) = thread->previous;
    jni_thread_end(thread);
    thread->next = unused;
    unused = thread;
    thread_list_unlock();

    if (!is_daemon && atomic_fetch_sub(&non_daemon_count, 1) <= 2)
        futex_wake_all(&non_daemon_count);
}

static void mount_on_caller(Thread *thread) {
    thread_of_this_carrier = thread;
    stack_adopt_native(thread);
    stack_lend_to_signals(thread);
    cpu_timers_join();
    thread_leave_safe(thread);
    pthread_getcpuclockid(pthread_self(), &thread->carrier->cpu_clock);
}

/* Native code may let a thread exit while it is attached, and its stack must not be scanned after that. */
static pthread_key_t attachment_key;

static void forget_stack(void *attached) {
    Thread *thread = attached;
    cpu_timers_leave();
    thread_list_lock(NULL);
    thread->saved.stack_pointer = 0;
    thread->carrier->cpu_clock = 0;
    thread_list_unlock();
}

static void create_attachment_key(void) {
    if (pthread_key_create(&attachment_key, forget_stack) != 0)
        fatal("cannot create a key for thread-local data");
}

Thread *thread_attach(bool is_daemon) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_attachment_key);

    Thread *thread = &add_record(NULL, is_daemon)->thread;
    size_t java_size = stack_java_size(0);
    if (!stack_map_interpreter(thread, java_size))
        fatal_at_start("There is no room for a thread stack of %zu kB (-Xss)", java_size >> 10);
    pthread_setspecific(attachment_key, thread);
    mount_on_caller(thread);
    return thread;
}

void thread_detach(Thread *thread) {
    heap_thread_ends(thread);
    cpu_timers_leave();
    stack_take_from_signals(thread);
    remove_record(thread, thread);
    pthread_setspecific(attachment_key, NULL);
    thread_of_this_carrier = NULL;
}

static void *run_started_thread(void *argument) {
    ThreadRecord *record = argument;
    Thread *thread = &record->thread;
    mount_on_caller(thread);
    thread->stack_top = (uintptr_t)__builtin_frame_address(0); /* Only the C library's data lies above. */
    if (thread->object)
        TELL_AGENTS(thread, THREAD_START);
    record->body(thread);
    thread_detach(thread);
    return NULL;
}

static bool create_system_thread(ThreadRecord *record, size_t native_size) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, native_size);
    pthread_t system_thread;
    int error = pthread_create(&system_thread, &attributes, run_started_thread, record);
    pthread_attr_destroy(&attributes);
    return error == 0;
}

/* `change` is 1 or -1. */
static void count_bound(const Thread *thread, int change) {
    pthread_mutex_lock(&counts_lock);
    counts.started += change > 0;
    counts.live += change;
    counts.daemons += thread->is_daemon ? change : 0;
    if (counts.live > counts.peak)
        counts.peak = counts.live;
    pthread_mutex_unlock(&counts_lock);
}

ThreadCounts thread_counts(void) {
    pthread_mutex_lock(&counts_lock);
    ThreadCounts copy = counts;
    pthread_mutex_unlock(&counts_lock);
    return copy;
}

void thread_counts_reset_peak(void) {
    pthread_mutex_lock(&counts_lock);
    counts.peak = counts.live;
    pthread_mutex_unlock(&counts_lock);
}

static void store_record(Object *thread_object, Thread *thread) {
    atomic_store(&FIELD_AT(Thread * _Atomic, thread_object, classlib_layout.thread_record), thread);
}

bool thread_start(Thread *thread, Object *object, bool is_daemon, size_t stack_size,
                  void (*body)(Thread *thread)) {
    ThreadRecord *record = add_record(thread, is_daemon);
    Thread *child = &record->thread;
    record->body = body;
    if (object)
        thread_bind(child, object);

    size_t java_size = stack_java_size(stack_size);
    if (stack_map_interpreter(child, java_size) && create_system_thread(record, stack_native_size(java_size)))
        return true;

    if (object) {
        count_bound(child, -1);
        thread_set_status(child, STATUS_NEW);
        store_record(object, NULL);
        child->object = child->current = NULL;
    }
    remove_record(thread, child);
    return false;
}

void thread_bind(Thread *thread, Object *object) {
    thread->object = thread->current = object;
    count_bound(thread, 1);
    store_record(object, thread);
    thread_set_status(thread, STATUS_RUNNABLE);
}

void thread_unbind(Thread *thread) {
    count_bound(thread, -1);
    thread_set_status(thread, STATUS_TERMINATED);
    store_record(thread->object, NULL);
    thread->object = thread->current = thread->scoped_value_cache = NULL;
}

Thread *thread_of(const Object *thread_object) {
    return atomic_load(&FIELD_AT(Thread * _Atomic, thread_object, classlib_layout.thread_record));
}

static WaitKind wait_kind_of(ThreadStatus status) {
    enum { WAITING_BIT = 0x80 };
    if (status == STATUS_BLOCKED)
        return WAIT_BLOCKED;
    return status & WAITING_BIT ? WAIT_WAITING : WAIT_NONE;
}

void thread_set_status(Thread *thread, ThreadStatus status) {
    Object *fields = thread->object ? thread_fields(thread->object) : NULL;
    if (!fields)
        return;
    waits_note(&thread->waits, wait_kind_of(status));
    _Atomic int32_t *field = &FIELD_AT(_Atomic int32_t, fields, classlib_layout.thread_status);
    atomic_store_explicit(field, status, memory_order_release);
}

void threads_await_last(Thread *thread) {
    uint32_t own_count = thread->is_daemon ? 0 : 1;
    thread_enter_safe(thread);
    for (uint32_t count; (count = atomic_load(&non_daemon_count)) > own_count;)
        futex_wait(&non_daemon_count, count, NO_DEADLINE);
    thread_leave_safe(thread);
}

int64_t thread_cpu_time(const Thread *thread, bool user_only) {
    /* The low bits of a Linux CPU clock's id choose what it counts. */
    enum { CLOCK_KIND_MASK = 3, CLOCK_KIND_USER = 1 };
    clockid_t clock = thread->carrier->cpu_clock;
    if (!clock)
        return -1;
    if (user_only)
        clock = (clock & ~CLOCK_KIND_MASK) | CLOCK_KIND_USER;
    struct timespec time;
    if (clock_gettime(clock, &time) != 0)
        return -1;
    return time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

/* A thread's CPU clock is named by the complement of its id, above three bits. */
pid_t thread_system_id(const Thread *thread) {
    clockid_t clock = thread->carrier->cpu_clock;
    return clock ? ~(clock >> 3) : 0;
}

void threads_for_each(void (*visit)(Thread *thread, void *context), void *context) {
    for (Thread *thread = oldest; thread; thread = thread->next)
        visit(thread, context);
}

void stacks_for_each(void (*visit)(Thread *thread, void *context), void *context) {
    for (const Thread *platform = oldest; platform; platform = platform->next)
        for (Thread *thread = platform->carrier->mounted; thread; thread = thread->host)
            visit(thread, context);
}

typedef struct OwnerSearch {
    uint32_t thin_lock_word;
    Thread *found;
} OwnerSearch;

static void match_owner(Thread *thread, void *context) {
    OwnerSearch *search = context;
    if (thread->thin_lock_word == search->thin_lock_word)
        search->found = thread_platform(thread);
}

Thread *thread_with_lock_word(uint32_t thin_lock_word) {
    size_t number = thin_lock_word >> LOCK_OWNER_SHIFT;
    if (number > arrlenu(records)) {
        OwnerSearch search = {thin_lock_word};
        stacks_for_each(match_owner, &search);
        return search.found;
    }
    bool is_attached = number > 0 && records[number - 1]->jni_locals;
    return is_attached ? records[number - 1] : NULL;
}

Thread *thread_platform(const Thread *thread) {
    while (thread->host)
        thread = thread->host;
    return (Thread *)thread;
}

void thread_forget_scoped_values(Thread *thread) {
    thread->scoped_value_cache = NULL;
    if (thread->current && classlib_layout.thread_scoped_values)
        field_store(thread->current, classlib_layout.thread_scoped_values, NULL);
}

typedef struct RangeVisit {
    void (*visit)(const void *low, const void *high, void *context);
    void *context;
} RangeVisit;

static void visit_native_stack(Thread *thread, void *context) {
    const RangeVisit *ranges = context;
    const SavedRegisters *saved = safepoint_registers(thread);
    if (saved->stack_pointer) {
        ranges->visit(saved->callee_saved, saved + 1, ranges->context);
        ranges->visit((void *)saved->stack_pointer, (void *)thread->stack_top, ranges->context);
    }
}

void native_stacks_for_each(void (*visit)(const void *low, const void *high, void *context), void *context) {
    stacks_for_each(visit_native_stack, &(RangeVisit){visit, context});
}

void thread_visit_roots(const Thread *thread, RootVisitor *visitor) {
    const SavedRegisters *saved = safepoint_registers(thread);
    visit_possible_roots(visitor, saved->callee_saved, saved + 1);
    frames_visit_roots(thread, saved->stack_pointer, visitor);
    jni_visit_locals(thread, visitor);
    visit_root(visitor, thread->object);
    visit_root(visitor, thread->current);
    visit_root(visitor, thread->scoped_value_cache);
    visit_root(visitor, thread->exception);
    visit_root(visitor, thread->sent_exception);
    visit_root(visitor, thread->reported_exception);
}

static void visit_roots_of(Thread *thread, void *visitor) {
    thread_visit_roots(thread, visitor);
}

void threads_visit_roots(RootVisitor *visitor) {
    stacks_for_each(visit_roots_of, visitor);
}
