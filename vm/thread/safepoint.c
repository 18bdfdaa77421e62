/* Stopping the world, and the transitions between the Java and the safe state.
 *
 * A thread that changes state stores the new state and then reads its stack limit, with no fence. The stopper
 * arms each limit and then reads each state, with a membarrier in between that acts as everybody's fence.
 * So either the stopper sees the new state, or the thread sees that it is armed.
 * Only its own thread disarms a limit. A carrier that switches threads arms the new one itself, if need be.
 */
#include "vm/thread/safepoint.h"

#include "vm/object/exception.h"
#include "vm/profiler/sampler.h"
#include "vm/support/clock.h"
#include "vm/support/fatal.h"
#include "vm/support/log/log.h"
#include "vm/support/sanitizer.h"
#include "vm/thread/futex.h"
#include "vm/thread/mapping_faults.h"
#include "vm/thread/stack.h"
#include "vm/thread/stack_reserve.h"

#include <errno.h>
#include <inttypes.h>
#include <linux/membarrier.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SPINS_BEFORE_SLEEP = 200 };

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;
static Thread *_Atomic stopper;
static const SavedRegisters *stopper_registers;
static _Atomic uint32_t is_stopping;

/* Threads that a stop is holding up. The next stop waits for them to move on, or it could starve them. */
static _Atomic uint32_t held_count;

/* Runs when the library is loaded: once the process has a second thread, registering takes milliseconds. */
__attribute__((constructor)) static void register_membarrier(void) {
    syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
}

static void fence_all_threads(void) {
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0)
        fatal_at_start("Lungo needs the membarrier system call, which failed: %s", strerror(errno));
}

/* Fills in the SavedRegisters at operand 0 from %rdi. C cannot: its prologue may reuse these registers. */
#define SAVE_REGISTERS          \
    "mov %%rsp, %c0+0(%%rdi)\n" \
    "mov %%rbx, %c0+8(%%rdi)\n" \
    "mov %%rbp, %c0+16(%%rdi)\n" \
    "mov %%r12, %c0+24(%%rdi)\n" \
    "mov %%r13, %c0+32(%%rdi)\n" \
    "mov %%r14, %c0+40(%%rdi)\n" \
    "mov %%r15, %c0+48(%%rdi)\n"

__attribute__((naked)) static void save_registers(SavedRegisters *saved) {
    __asm__(SAVE_REGISTERS "ret" ::"i"(0));
}

/* Returns on the stack of `to`, from the call that saved that. */
__attribute__((naked)) static void swap_registers(SavedRegisters *from, const SavedRegisters *to) {
    __asm__(SAVE_REGISTERS "mov 0(%%rsi), %%rsp\n"
                           "mov 8(%%rsi), %%rbx\n"
                           "mov 16(%%rsi), %%rbp\n"
                           "mov 24(%%rsi), %%r12\n"
                           "mov 32(%%rsi), %%r13\n"
                           "mov 40(%%rsi), %%r14\n"
                           "mov 48(%%rsi), %%r15\n"
                           "ret" ::"i"(0));
}

void thread_switch(Thread *from, Thread *to) {
    thread_of_this_carrier = to;
    atomic_store(&from->carrier->mounted, to);
    if (UNLIKELY(atomic_load(&is_stopping)))
        atomic_store(&to->stack_limit, POLL_ARMED);
    if (IS_SANITIZED)
        announce_stack((void *)stack_bottom(to), to->stack_top - stack_bottom(to));
    swap_registers(&from->saved, &to->saved);
}

static void become_safe(Thread *thread) {
    if (UNLIKELY(thread_has_faulted(thread)))
        mapping_faults_undo();
    _Atomic uint32_t *state = &thread->carrier->state;
    atomic_store_explicit(state, CARRIER_SAFE, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
    if (UNLIKELY(thread_must_poll(thread)) && atomic_load(&is_stopping))
        futex_wake_one(state);
}

__attribute__((naked)) void thread_enter_safe(Thread *thread) {
    __asm__(SAVE_REGISTERS "jmp %P1" ::"i"(offsetof(Thread, saved)), "i"(become_safe));
}

void thread_return_to_safe(Thread *thread, const SavedRegisters *saved) {
    thread->saved = *saved;
    become_safe(thread);
}

void thread_announce_safety(void) {
    become_safe(thread_current());
}

static void sit_out_stop(Thread *thread) {
    atomic_fetch_add(&held_count, 1);
    atomic_store(&thread->stack_limit, POLL_ARMED);
    become_safe(thread);
    while (atomic_load(&is_stopping))
        futex_wait(&is_stopping, true, NO_DEADLINE);
    atomic_store(&thread->carrier->state, CARRIER_IN_JAVA);
    if (atomic_fetch_sub(&held_count, 1) == 1)
        futex_wake_one(&held_count);
}

void thread_disarm(Thread *thread) {
    for (;;) {
        atomic_store(&thread->stack_limit, thread->overflow_limit);
        if (!atomic_load(&is_stopping) || atomic_load(&stopper) == thread)
            break;
        sit_out_stop(thread);
    }
    sampler_take_deferred(thread);
    if (thread->sent_exception || thread_has_faulted(thread) || atomic_load(&thread->is_suspended))
        atomic_store(&thread->stack_limit, POLL_ARMED);
}

bool thread_hold_off_stops(Thread *thread) {
    atomic_store(&thread->carrier->state, CARRIER_IN_JAVA);
    if (!atomic_load(&is_stopping))
        return true;
    become_safe(thread);
    return false;
}

void thread_allow_stops(Thread *thread) {
    become_safe(thread);
}

bool thread_has_stopped_world(const Thread *thread) {
    return atomic_load(&stopper) == thread;
}

void thread_await_resume(Thread *thread) {
    while (atomic_load(&thread->is_suspended)) {
        const struct Frame *outer = thread->held_at;
        thread->held_at = thread->top_frame;
        thread_enter_safe(thread);
        futex_wait(&thread->is_suspended, true, NO_DEADLINE);
        thread_leave_safe(thread);
        thread->held_at = outer;
    }
}

/* Requests are served only here, never in thread_leave_safe, whose caller may hold a lock of the VM. */
bool thread_poll(Thread *thread) {
    if (!thread_must_poll(thread))
        return true;
    save_registers(&thread->saved);
    thread_disarm(thread);
    thread_await_resume(thread);
    if (thread_has_faulted(thread)) {
        throw_mapping_fault(thread);
        return false;
    }
    if (!thread->sent_exception)
        return true;
    thread->exception = thread->sent_exception;
    thread->sent_exception = NULL;
    return false;
}

bool thread_check_stack(Thread *thread, uintptr_t stack_pointer) {
    if (!thread_poll(thread))
        return false;
    if (stack_pointer >= thread->overflow_limit ||
        (stack_reserve_open(thread) && stack_pointer >= thread->overflow_limit))
        return true;
    throw_stack_overflow(thread);
    return false;
}

void thread_lock_mutex(Thread *thread, pthread_mutex_t *mutex) {
    if (pthread_mutex_trylock(mutex) == 0)
        return;
    thread_enter_safe(thread);
    pthread_mutex_lock(mutex);
    thread_leave_safe(thread);
}

void thread_wait_condition(Thread *thread, pthread_cond_t *condition, pthread_mutex_t *mutex) {
    thread_enter_safe(thread);
    pthread_cond_wait(condition, mutex);
    thread_leave_safe(thread);
}

void thread_list_lock(Thread *thread) {
    if (thread)
        thread_lock_mutex(thread, &list_lock);
    else
        pthread_mutex_lock(&list_lock);
}

void thread_list_unlock(void) {
    pthread_mutex_unlock(&list_lock);
}

static bool carries_stopper(const Thread *platform) {
    return stopper && platform->carrier == stopper->carrier;
}

static void arm(Thread *thread, void *other_count) {
    if (carries_stopper(thread))
        return;
    atomic_store_explicit(&thread->carrier->mounted->stack_limit, POLL_ARMED, memory_order_release);
    ++*(size_t *)other_count;
}

static void await_safe(Thread *thread, void *context) {
    if (carries_stopper(thread))
        return;
    _Atomic uint32_t *state = &thread->carrier->state;
    for (int spins = 0; atomic_load(state) != CARRIER_SAFE; spins++) {
        if (spins < SPINS_BEFORE_SLEEP)
            __builtin_ia32_pause();
        else
            futex_wait(state, CARRIER_IN_JAVA, NO_DEADLINE);
    }
}

/* By monotonic_nanoseconds. The list's lock guards them. */
typedef struct StopTimes {
    int64_t last_end, start, reached;
} StopTimes;

static StopTimes stop_times;

static void stop_world(Thread *thread) {
    thread_list_lock(thread);
    for (uint32_t held; (held = atomic_load(&held_count)) != 0;)
        futex_wait(&held_count, held, NO_DEADLINE);

    stop_times.start = monotonic_nanoseconds();
    atomic_store(&stopper, thread);
    atomic_store(&is_stopping, true);
    size_t other_count = 0;
    threads_for_each(arm, &other_count);
    if (other_count > 0)
        fence_all_threads();
    threads_for_each(await_safe, NULL);
    stop_times.reached = monotonic_nanoseconds();
}

static void restart_world(const char *name) {
    StopTimes times = stop_times;
    int64_t end = stop_times.last_end = monotonic_nanoseconds();
    atomic_store(&is_stopping, false);
    atomic_store(&stopper, NULL);
    if (atomic_load(&held_count) != 0)
        futex_wake_all(&is_stopping);
    thread_list_unlock();
    log_info(TOPIC_SAFEPOINT,
             "Safepoint \"%s\", Time since last: %" PRId64 " ns, Reaching safepoint: %" PRId64
             " ns, At safepoint: %" PRId64 " ns, Total: %" PRId64 " ns",
             name, times.last_end ? times.start - times.last_end : 0, times.reached - times.start,
             end - times.reached, end - times.start);
}

/* Not inlined, so that whatever the caller holds is in its frame or in the registers saved here. */
__attribute__((noinline)) void safepoint_run_named(Thread *thread, const char *name,
                                                   void (*operation)(void *context), void *context) {
    bool is_outermost = atomic_load(&stopper) != thread;
    if (is_outermost)
        stop_world(thread);

    SavedRegisters registers;
    save_registers(&registers);
    const SavedRegisters *outer_registers = stopper_registers;
    stopper_registers = &registers;
    operation(context);
    stopper_registers = outer_registers;

    if (is_outermost)
        restart_world(name);
}

void safepoint_stop_for_good(void) {
    stop_world(NULL);
}

const SavedRegisters *safepoint_registers(const Thread *thread) {
    return thread == stopper ? stopper_registers : &thread->saved;
}
