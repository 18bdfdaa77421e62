/* A function that cannot finish its job leaves by a tail call. To the exit stub it then looks as if the quick
 * code had called it directly. */
#include "vm/query/quick_calls.h"

#include "vm/link/class_init.h"
#include "vm/object/inline_allocation.h"
#include "vm/query/runtime_calls.h"
#include "vm/support/low_memory.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

typedef uint64_t (*ExitCall)(uint64_t first, uint64_t second);

#define TAIL_CALL(call) __attribute__((musttail)) return call

/* Apart from its caller, which then needs no frame. */
#define DEFINE_LEAVE_BY(name, call)                                                        \
    static __attribute__((noinline, cold)) uint64_t name(uint64_t first, uint64_t second) { \
        ExitCall exit = (ExitCall)low_pointer(runtime_call_address(call));                  \
        __attribute__((musttail)) return exit(first, second);                               \
    }

DEFINE_LEAVE_BY(leave_by_call_alarm, RUNTIME_CALL_ALARM)
DEFINE_LEAVE_BY(leave_by_loop_alarm, RUNTIME_LOOP_ALARM)
DEFINE_LEAVE_BY(leave_by_initialize, RUNTIME_INITIALIZE)
DEFINE_LEAVE_BY(leave_by_new, RUNTIME_NEW)
DEFINE_LEAVE_BY(leave_by_new_array, RUNTIME_NEW_ARRAY)
DEFINE_LEAVE_BY(leave_by_monitor_enter, RUNTIME_MONITOR_ENTER)
DEFINE_LEAVE_BY(leave_by_monitor_exit, RUNTIME_MONITOR_EXIT)

uint64_t quick_count_call(uint64_t code, uint64_t unused) {
    uintptr_t limit = atomic_load_explicit(&thread_current()->stack_limit, memory_order_relaxed);
    if (profile_count_call((RegisterCode *)code) || (uintptr_t)__builtin_dwarf_cfa() < limit)
        TAIL_CALL(leave_by_call_alarm(code, 0));
    return 0;
}

uint64_t quick_count_loop(uint64_t code, uint64_t unused) {
    if (profile_count_back_edge((RegisterCode *)code) || thread_must_poll(thread_current()))
        TAIL_CALL(leave_by_loop_alarm(code, 0));
    return 0;
}

uint64_t quick_initialize(uint64_t class_word, uint64_t unused) {
    if (!class_is_ready(class_of_word((uint32_t)class_word)))
        TAIL_CALL(leave_by_initialize(class_word, 0));
    return 0;
}

uint64_t quick_new(uint64_t class_word, uint64_t unused) {
    Object *object = instance_new_inline(thread_current(), class_of_word((uint32_t)class_word));
    if (!object)
        TAIL_CALL(leave_by_new(class_word, 0));
    return ref_encode(object);
}

uint64_t quick_new_array(uint64_t class_word, uint64_t length) {
    const Class *class = class_of_word((uint32_t)class_word);
    Array *array =
        array_new_inline(thread_current(), class, (int32_t)length, type_size_shift(class->element_type));
    if (!array)
        TAIL_CALL(leave_by_new_array(class_word, length));
    return ref_encode(array);
}

uint64_t quick_monitor_enter(uint64_t object, uint64_t unused) {
    if (!monitor_try_enter(thread_current(), ref_decode((Ref)object)))
        TAIL_CALL(leave_by_monitor_enter(object, 0));
    return 0;
}

uint64_t quick_monitor_exit(uint64_t object, uint64_t unused) {
    if (!monitor_try_exit(thread_current(), ref_decode((Ref)object)))
        TAIL_CALL(leave_by_monitor_exit(object, 0));
    return 0;
}

void quick_count_class(TypeCounters *counters, Ref object) {
    type_counters_add(counters, ref_decode(object));
}

uint32_t quick_is_instance(Ref object, uint32_t class_word, uint32_t null_answer) {
    return object ? object_is_instance(ref_decode(object), class_of_word(class_word)) : null_answer;
}

int32_t quick_identity_hash(Ref object) {
    return object_identity_hash(ref_decode(object));
}

void quick_full_fence(void) {
    atomic_thread_fence(memory_order_seq_cst);
}

#define DEFINE_ATOMICS(name, Word)                                                          \
    Word quick_exchange_##name##_if(_Atomic(Word) *address, Word expected, Word value) {    \
        atomic_compare_exchange_strong(address, &expected, value);                          \
        return expected;                                                                    \
    }                                                                                       \
    Word quick_exchange_##name(_Atomic(Word) *address, Word value) {                        \
        return atomic_exchange(address, value);                                             \
    }                                                                                       \
    Word quick_fetch_add_##name(_Atomic(Word) *address, Word value) {                       \
        return atomic_fetch_add(address, value);                                            \
    }

DEFINE_ATOMICS(int, uint32_t)
DEFINE_ATOMICS(long, uint64_t)
