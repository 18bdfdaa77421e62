#include "vm/jni/short_call.h"

#include "vm/code/exit_stub.h"
#include "vm/code/stubs.h"
#include "vm/interp/c_code.h"
#include "vm/jni/functions.h"
#include "vm/jni/locals.h"
#include "vm/support/flags.h"
#include "vm/support/low_memory.h"

/* The integer arguments after the JNIEnv. The first is the receiver or the class. */
enum { IN_REGISTERS = INTEGER_ARGUMENT_COUNT, ON_STACK = 8, MOST_INTEGERS = IN_REGISTERS + ON_STACK };

#define PARAMETERS JNIEnv *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, double, double, double, double, double, double, double, double
typedef AnyResult (*WithRegisters)(PARAMETERS);
typedef AnyResult (*WithStack)(PARAMETERS, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                               uint64_t, uint64_t);

/* Method.short_call is one word, so that it is read whole: the function's address, a bit for each integer
 * argument that is a reference, and whether any goes on the stack. */
enum { REFERENCES_SHIFT = 48, USES_STACK_SHIFT = 63 };

/* Returns 0 if the method does not suit. */
static uint64_t plan_for(const Method *method, void *function) {
    unsigned integers = method_is_static(method), vectors = 0;
    uint64_t references = method_is_static(method);
    for (unsigned i = 0; i < method->argument_count && integers <= MOST_INTEGERS; i++) {
        if (type_is_floating(method->argument_types[i]))
            vectors++;
        else
            references |= (uint64_t)(method->argument_types[i] == TYPE_REFERENCE) << integers++;
    }
    if (!function || (uintptr_t)function >> REFERENCES_SHIFT || integers > MOST_INTEGERS ||
        vectors > VECTOR_ARGUMENT_COUNT || method->info->access & JVM_ACC_SYNCHRONIZED || flags.check_jni)
        return 0;
    return (uint64_t)(integers > IN_REGISTERS) << USES_STACK_SHIFT | references << REFERENCES_SHIFT |
           (uintptr_t)function;
}

/* A call that is past the entry may still read the plan, so that is never taken away. */
void short_call_bind(Method *method, void *function) {
    if (method->builtin)
        return;
    uint64_t plan = plan_for(method, function);
    if (plan)
        method->short_call = plan;
    method->entry = plan ? (const void *)compiled_to_native : (const void *)compiled_to_interpreted;
}

/* `count` is a constant wherever these two are inlined, so the arrays stay in registers. */
#define UNROLLED static inline __attribute__((always_inline))

/* A local reference is the address of a slot on this stack, which the collector scans. */
UNROLLED void convert(const Method *method, uint64_t plan, uint64_t *words, Object **slots, unsigned count) {
    if (method_is_static(method)) {
        uint64_t carried = ref_encode(method->holder->mirror);
#pragma unroll
        for (unsigned i = 0; i < count; i++) {
            uint64_t next = words[i];
            words[i] = carried;
            carried = next;
        }
    }
    slots[0] = ref_decode((Ref)words[0]);
    words[0] = (uintptr_t)slots;
#pragma unroll
    for (unsigned i = 1; i < count; i++) {
        if (UNLIKELY(plan >> (REFERENCES_SHIFT + i) & 1)) {
            slots[i] = ref_decode((Ref)words[i]);
            words[i] = slots[i] ? (uintptr_t)&slots[i] : 0;
        }
    }
}

UNROLLED AnyResult call(ExitFrame *exit, Method *method, uint64_t plan, uint64_t *words, Object **slots,
                        unsigned count, const double *vectors) {
    Thread *thread = thread_current();
    convert(method, plan, words, slots, count);
    uintptr_t function = plan & ((UINT64_C(1) << REFERENCES_SHIFT) - 1);
    Frame frame;
    exit_begin(thread, exit);
    c_code_begin(thread, method, &frame);
    LocalFrame enclosing = jni_locals_enter(thread->jni_locals);
    thread_enter_safe_above(thread, slots);
#define ARGUMENTS thread_env(thread), words[0], words[1], words[2], words[3], words[4], vectors[0], vectors[1], vectors[2], vectors[3], vectors[4], vectors[5], vectors[6], vectors[7]
    AnyResult returned = count == IN_REGISTERS
                             ? ((WithRegisters)function)(ARGUMENTS)
                             : ((WithStack)function)(ARGUMENTS, words[5], words[6], words[7], words[8],
                                                     words[9], words[10], words[11], words[12]);
    thread_leave_safe(thread);
    Value result = native_result(thread, method, returned);
    jni_locals_leave(thread->jni_locals, enclosing);
    c_code_end(thread, &frame);
    exit_finish(thread, exit);
    return (AnyResult){result.bits, result.d};
}

/* Apart, so that other calls do not pay for its stack. It passes on all the words that could be arguments. */
__attribute__((noinline)) static AnyResult call_with_stack(ExitFrame *exit, Method *method, uint64_t plan,
                                                           const uint64_t *in_registers,
                                                           const double *vectors) {
    const uint64_t *on_stack = (const uint64_t *)(exit->link + 1);
    uint64_t words[MOST_INTEGERS];
#pragma unroll
    for (unsigned i = 0; i < MOST_INTEGERS; i++)
        words[i] = i < IN_REGISTERS ? in_registers[i] : on_stack[i - IN_REGISTERS];
    return call(exit, method, plan, words, (Object *[MOST_INTEGERS]){0}, MOST_INTEGERS, vectors);
}

AnyResult short_call_run(ExitFrame *exit, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth,
                         uint64_t fifth, double v0, double v1, double v2, double v3, double v4, double v5,
                         double v6, double v7) {
    Method *method = low_pointer((uint32_t)exit->registers[R10]);
    uint64_t plan = atomic_load_explicit(&method->short_call, memory_order_relaxed);
#define INTEGERS (uint64_t[]){first, second, third, fourth, fifth}
#define VECTORS (double[]){v0, v1, v2, v3, v4, v5, v6, v7}
    if (UNLIKELY(plan >> USES_STACK_SHIFT))
        return call_with_stack(exit, method, plan, INTEGERS, VECTORS);
    return call(exit, method, plan, INTEGERS, (Object *[IN_REGISTERS]){0}, IN_REGISTERS, VECTORS);
}
