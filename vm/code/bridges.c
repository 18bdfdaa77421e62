/* Moving arguments between an array of Values and the places where the C convention wants them. */
#include "vm/code/compiled_code.h"
#include "vm/code/exit_stub.h"
#include "vm/code/stubs.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/c_code.h"
#include "vm/interp/frames.h"

static const MachineRegister argument_registers[INTEGER_ARGUMENT_COUNT] = {RSI, RDX, RCX, R8, R9};

uint64_t exit_to_interpreter(Thread *thread, ExitFrame *exit) {
    Method *method = (Method *)(uintptr_t)(uint32_t)exit->registers[R10];
    VALUES_ON_STACK(arguments, method->argument_count);
    const uint64_t *on_stack = (const uint64_t *)(exit->link + 1);
    unsigned integers = 0, vectors = 0;
    for (unsigned i = 0; i < method->argument_count; i++) {
        if (type_is_floating(method->argument_types[i]))
            arguments[i].bits = vectors < VECTOR_ARGUMENT_COUNT ? exit->vectors[vectors++] : *on_stack++;
        else if (integers < INTEGER_ARGUMENT_COUNT)
            arguments[i].bits = exit->registers[argument_registers[integers++]];
        else
            arguments[i].bits = *on_stack++;
    }
    /* The callee may have been compiled since the caller read its entry; this call is interpreted anyway. */
    Value result = VOID_VALUE;
    if (!has_c_code(method))
        result = interpreter_call(thread, method, arguments);
    else if (thread_enter_method(thread))
        result = call_c_code(thread, method, arguments);
    exit->vectors[0] = result.bits;
    return result.bits;
}

/* C returns this in rax and xmm0, so it receives a result of any type. */
typedef struct AnyResult {
    uint64_t integer;
    double floating;
} AnyResult;

/* A structure this large is passed on the stack, just where separate arguments would be. */
typedef struct StackArguments {
    uint64_t words[UINT8_MAX];
} StackArguments;

typedef AnyResult (*WithIntegers)(Thread *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
typedef AnyResult (*WithRegisters)(Thread *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, ...);
typedef AnyResult (*WithRegisterFile)(Thread *, const Value *);

typedef struct FewStackArguments {
    uint64_t words[8];
} FewStackArguments;

#define TAKE(values, index) value_take(&(values)[index]).bits

#define CALL_WITH(entry, ...)                                                                                 \
    ((WithRegisters)(entry))(thread, TAKE(integers, 0), TAKE(integers, 1), TAKE(integers, 2),                 \
                             TAKE(integers, 3), TAKE(integers, 4), vectors[0], vectors[1], vectors[2],        \
                             vectors[3], vectors[4], vectors[5], vectors[6], vectors[7], __VA_ARGS__)

static Value result_of(const Method *method, AnyResult result) {
    return type_is_floating(method->result_type) ? (Value){.d = result.floating}
                                                 : (Value){.bits = result.integer};
}

/* Apart, so that other calls do not pay for its stack. */
__attribute__((noinline)) static AnyResult call_with_many(Thread *thread, const void *entry, Value *integers,
                                                          const double *vectors, const uint64_t *on_stack,
                                                          unsigned count) {
    StackArguments many;
    __builtin_memcpy(many.words, on_stack, count * sizeof *on_stack);
    return CALL_WITH(entry, many);
}

static AnyResult call_with_any(Thread *thread, const void *entry, const Method *method, Value *arguments) {
    Value integers[INTEGER_ARGUMENT_COUNT] = {0};
    double vectors[VECTOR_ARGUMENT_COUNT] = {0};
    uint64_t on_stack[method->argument_count + sizeof(FewStackArguments) / sizeof(uint64_t)];
    unsigned integer_count = 0, vector_count = 0, stack_count = 0;
    for (unsigned i = 0; i < method->argument_count; i++) {
        bool floating = type_is_floating(method->argument_types[i]);
        if (floating && vector_count < VECTOR_ARGUMENT_COUNT)
            vectors[vector_count++] = arguments[i].d;
        else if (!floating && integer_count < INTEGER_ARGUMENT_COUNT)
            integers[integer_count++] = value_take(&arguments[i]);
        else
            on_stack[stack_count++] = value_take(&arguments[i]).bits;
    }
    if (stack_count * sizeof(uint64_t) > sizeof(FewStackArguments))
        return call_with_many(thread, entry, integers, vectors, on_stack, stack_count);
    return CALL_WITH(entry, *(const FewStackArguments *)on_stack);
}

Value call_compiled(Thread *thread, Method *method, Value *arguments) {
    const void *entry = atomic_load_explicit(&method->entry, memory_order_acquire);
    if (UNLIKELY(entry == (const void *)compiled_to_interpreted))
        return interpreter_call(thread, method, arguments);
    unsigned count = method->argument_count;
    for (unsigned i = 0; i < count; i++) {
        if (UNLIKELY(i == INTEGER_ARGUMENT_COUNT || type_is_floating(method->argument_types[i])))
            return result_of(method, call_with_any(thread, entry, method, arguments));
    }
#define ARGUMENT(index) (index < count ? TAKE(arguments, index) : 0)
    return result_of(method, ((WithIntegers)entry)(thread, ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3),
                                                   ARGUMENT(4)));
#undef ARGUMENT
}

Value call_loop_entry(Thread *thread, const CompiledCode *code, const Value *registers) {
    /* The code may be freed once its frame has deoptimized. */
    const Method *method = code->description.method;
    return result_of(method, ((WithRegisterFile)code_entry(code))(thread, registers));
}
