/* Moving arguments between an array of Values and the places where the C convention wants them. */
#include "vm/code/c_call.h"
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

typedef AnyResult (*WithIntegers)(Thread *, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
typedef AnyResult (*WithRegisterFile)(Thread *, const Value *);

static AnyResult call_with_any(Thread *thread, const void *entry, const Method *method, Value *values) {
    Value on_stack[method->argument_count];
    CArguments arguments = {.integers = {{.bits = (uintptr_t)thread}}, .on_stack = on_stack};
    CArgumentCounts counts = {.integers = 1};
    for (unsigned i = 0; i < method->argument_count; i++)
        c_arguments_add(&arguments, &counts, value_take(&values[i]),
                        type_is_floating(method->argument_types[i]));
    return c_call(entry, &arguments, counts.on_stack);
}

static Value result_of(const Method *method, AnyResult result) {
    return any_result_as(result, method->result_type);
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
#define ARGUMENT(index) (index < count ? value_take(&arguments[index]).bits : 0)
    return result_of(method, ((WithIntegers)entry)(thread, ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3),
                                                   ARGUMENT(4)));
#undef ARGUMENT
}

Value call_loop_entry(Thread *thread, const CompiledCode *code, const Value *registers) {
    /* The code may be freed once its frame has deoptimized. */
    const Method *method = code->description.method;
    return result_of(method, ((WithRegisterFile)code_entry(code))(thread, registers));
}
