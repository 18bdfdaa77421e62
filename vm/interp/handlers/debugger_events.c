/* Handlers that only debuggable code has; see vm/interp/debugging.h. */
#include "vm/agent_hooks.h"
#include "vm/interp/handlers/binding.h"
#include "vm/object/exception.h"

#define HERE .method = code->method, .bytecode_index = code->bytecode_indices[instruction_position(code, at)]

/* A step's callback may suspend the thread, and the breakpoint may be gone when it is resumed. */
static __attribute__((noinline)) void tell_of_marker(Thread *thread, const RegisterCode *code,
                                                     const Instruction *at) {
    thread_await_resume(thread);
    if (at->x == MARKER_ENTRY) {
        TELL_AGENTS(thread, METHOD_ENTRY, HERE);
        return;
    }
    TELL_AGENTS(thread, SINGLE_STEP, HERE);
    if (at->cache)
        TELL_AGENTS(thread, BREAKPOINT, HERE);
}

static RARE_HANDLER(stop_at_marker) {
    publish_frame(at, registers, thread);
    tell_of_marker(thread, code, at);
    RUN(at + 1);
}

static HANDLER(pass_marker) {
    if (UNLIKELY(at->cache || thread->is_suspended) || agents_want(thread, JVMTI_EVENT_SINGLE_STEP) ||
        agents_want(thread, JVMTI_EVENT_METHOD_ENTRY))
        HAND_OVER(stop_at_marker);
    RUN(at + 1);
}

static __attribute__((noinline)) void tell_of_catch(Thread *thread, const RegisterCode *code,
                                                    const Instruction *at, Object *exception) {
    thread->reported_exception = NULL;
    TELL_AGENTS(thread, EXCEPTION_CATCH, HERE, .object = exception);
}

static HANDLER(catch_and_tell) {
    Object *exception = exception_take(thread);
    registers[at->a] = object_value(exception);
    publish_frame(at + 1, registers, thread);
    tell_of_catch(thread, code, at, exception);
    RUN(at + 1);
}

/* A synchronized method's own handler, which unlocks and throws again, is not the program's. */
Handler debugger_handler(const Instruction *instruction) {
    if (instruction->op == OP_MARKER)
        return pass_marker;
    return instruction->op == OP_CATCH && instruction[1].op != OP_MONITOR_EXIT ? catch_and_tell : NULL;
}

void tell_of_ending_frame(const Instruction *at, const Value *registers, Thread *thread,
                          const RegisterCode *code) {
    bool is_throwing = thread->exception;
    if (!is_throwing && at->op != OP_RETURN)
        return; /* It has ended in compiled code, so nobody is listening. */
    TELL_AGENTS(thread, METHOD_EXIT, HERE, .is_throwing = is_throwing,
                .value = is_throwing ? VOID_VALUE : registers[at->b]);
    TELL_AGENTS(thread, FRAME_POP, HERE, .is_throwing = is_throwing);
}

void tell_of_field_access(const Instruction *at, const Value *registers, Thread *thread,
                          const RegisterCode *code, Field *field) {
    Object *holder = field_is_static(field) ? NULL : value_object(registers[at->b]);
    if (instruction_has_result(at))
        TELL_AGENTS(thread, FIELD_ACCESS, HERE, .field = field, .object = holder);
    else
        TELL_AGENTS(thread, FIELD_MODIFICATION, HERE, .field = field, .object = holder,
                    .value = registers[at->a]);
}
