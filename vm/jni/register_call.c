#include "vm/jni/register_call.h"

#include "vm/code/exit_stub.h"
#include "vm/code/stubs.h"
#include "vm/interp/c_code.h"
#include "vm/jni/functions.h"
#include "vm/jni/locals.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"

typedef AnyResult (*Function)(JNIEnv *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, double, double,
                              double, double, double, double, double, double);

/* Method.register_call is one word, so that it is read whole: the function's address, and above it a bit for
 * each integer argument after the JNIEnv that is a reference. */
enum { REFERENCES_SHIFT = 56 };

/* Returns 0 if the method does not suit. */
static uint64_t plan_for(const Method *method, void *function) {
    unsigned integers = method_is_static(method), vectors = 0;
    uint64_t references = method_is_static(method);
    for (unsigned i = 0; i < method->argument_count && integers <= INTEGER_ARGUMENT_COUNT; i++) {
        if (type_is_floating(method->argument_types[i]))
            vectors++;
        else
            references |= (uint64_t)(method->argument_types[i] == TYPE_REFERENCE) << integers++;
    }
    bool suits = integers <= INTEGER_ARGUMENT_COUNT && vectors <= VECTOR_ARGUMENT_COUNT &&
                 !(method->info->access & JVM_ACC_SYNCHRONIZED) && !flags.check_jni;
    return suits && function ? references << REFERENCES_SHIFT | (uintptr_t)function : 0;
}

/* A call that is past the entry may still read the plan, so that is never taken away. */
void register_call_bind(Method *method, void *function) {
    if (method->builtin)
        return;
    uint64_t plan = plan_for(method, function);
    if (plan)
        method->register_call = plan;
    method->entry = plan ? (const void *)compiled_to_native : (const void *)compiled_to_interpreted;
}

/* A local reference is the address of a slot on this stack, which the collector scans. */
static inline uint64_t pass(uint64_t word, uint64_t plan, Object **slots, unsigned index) {
    if (!(plan >> (REFERENCES_SHIFT + index) & 1))
        return word;
    slots[index] = ref_decode((Ref)word);
    return (Ref)word ? (uintptr_t)&slots[index] : 0;
}

AnyResult register_call_run(ExitFrame *exit, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth,
                            uint64_t fifth, double v0, double v1, double v2, double v3, double v4, double v5,
                            double v6, double v7) {
    Thread *thread = thread_current();
    Method *method = low_pointer((uint32_t)exit->registers[R10]);
    if (method_is_static(method)) {
        fifth = fourth, fourth = third, third = second, second = first;
        first = ref_encode(method->holder->mirror);
    }
    uint64_t plan = atomic_load_explicit(&method->register_call, memory_order_relaxed);
    Object *slots[INTEGER_ARGUMENT_COUNT] = {ref_decode((Ref)first)};
    first = (uintptr_t)slots;
    if (plan >> (REFERENCES_SHIFT + 1)) {
        second = pass(second, plan, slots, 1);
        third = pass(third, plan, slots, 2);
        fourth = pass(fourth, plan, slots, 3);
        fifth = pass(fifth, plan, slots, 4);
    }
    Function function = (Function)(plan & ((UINT64_C(1) << REFERENCES_SHIFT) - 1));

    Frame frame;
    exit_begin(thread, exit);
    c_code_begin(thread, method, &frame);
    LocalFrame enclosing = jni_locals_enter(thread->jni_locals);
    thread_enter_safe_above(thread, slots);
    AnyResult returned =
        function(thread_env(thread), first, second, third, fourth, fifth, v0, v1, v2, v3, v4, v5, v6, v7);
    thread_leave_safe(thread);
    Value result = native_result(thread, method, returned);
    jni_locals_leave(thread->jni_locals, enclosing);
    c_code_end(thread, &frame);
    exit_finish(thread, exit);
    return (AnyResult){result.bits, result.d};
}
