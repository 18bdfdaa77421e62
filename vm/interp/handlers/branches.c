/* Handlers for branches and switches, with the polls and the alarms of loops. */
#include "vm/code/compiled_code.h"
#include "vm/code/stubs.h"
#include "vm/compiler_hooks.h"
#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/preludes.h"
#include "vm/interp/handlers/returning.h"

/* The operation, and its condition on the Values b and c. */
#define INT_COMPARISONS(X)                                        \
    X(IF_EQ, b.i == c.i) X(IF_NE, b.i != c.i) X(IF_LT, b.i < c.i) \
    X(IF_GE, b.i >= c.i) X(IF_GT, b.i > c.i) X(IF_LE, b.i <= c.i)

#define CONDITIONS(X)                                          \
    INT_COMPARISONS(X)                                         \
    X(IF_EQZ, b.i == 0) X(IF_NEZ, b.i != 0) X(IF_LTZ, b.i < 0) \
    X(IF_GEZ, b.i >= 0) X(IF_GTZ, b.i > 0) X(IF_LEZ, b.i <= 0) \
    X(IF_SAME, b.ref == c.ref) X(IF_NOT_SAME, b.ref != c.ref)  \
    X(IF_NULL, b.ref == 0) X(IF_NOT_NULL, b.ref != 0)

/* What is fused with a GOTO after it. */
#define GOTO_PRELUDES(X) X(CONST, constant_prelude) X(MOVE, move_prelude) X(IADD_CONST, increment_prelude)

/* The index of the key, or the count for the default. */
static inline uint32_t switch_index(const SwitchRecord *table, int32_t key) {
    uint32_t count = table->count;
    if (count == 0)
        return 0;
    uint32_t guess = (uint32_t)(key - table->keys[0]);
    if (guess < count && table->keys[guess] == key)
        return guess;
    uint32_t low = 0;
    for (uint32_t span = count; span > 1; span -= span / 2)
        low = table->keys[low + span / 2] <= key ? low + span / 2 : low;
    return table->keys[low] == key ? low : count;
}

/* Where a branch or switch goes when it jumps. */
static Instruction *jump_target(const Instruction *at, const Value *registers, const RegisterCode *code) {
    if (at->op != OP_SWITCH)
        return first_instruction(code) + at->x;
    SwitchRecord *table = instruction_record(code, at);
    return first_instruction(code) + switch_record_targets(table)[switch_index(table, registers[at->b].i)];
}

/* The compiled code reads the registers before anything can reuse the frame's room. */
static __attribute__((noinline)) Value finish_in_compiled_code(Thread *thread, const CompiledCode *compiled,
                                                               const RegisterCode *code,
                                                               InterpretedFrame *frame) {
    Frame *caller = frame->frame.caller;
    bool returns_to_c = frame->returns_to_c;
    thread->top_frame = caller;
    Value result = call_loop_entry(thread, compiled, frame->registers);
    frame_open(frame, caller, code->method, returns_to_c);
    return result;
}

RARE_HANDLER(enter_loop_code) {
    const CompiledCode *compiled = code_for_loop(code->method, instruction_position(code, at));
    if (!compiled || code_is_held_back)
        RUN(at);
    Value result = finish_in_compiled_code(thread, compiled, code, frame_of_registers(registers));
    InterpretedFrame *resumed = thread->resumed_frame;
    if (resumed) {
        thread->resumed_frame = NULL;
        at = (Instruction *)resumed->at;
        registers = resumed->registers;
        code = resumed->frame.method->code;
        HAND_OVER((Handler)thread->resumed_handler);
    }
    if (UNLIKELY(code->has_checked_end))
        check_ending_frame(at, registers, thread, code);
    if (thread->exception)
        HAND_OVER(leave_frame_throwing);
    RETURN_TO_CALLER(result);
}

/* Takes a jump at which the thread may have to poll, or a loop's alarm may have gone off. */
static RARE_HANDLER(jump_slowly) {
    Instruction *target = jump_target(at, registers, code);
    if (target > at)
        RUN(target);
    publish_frame(at, registers, thread);
    if (thread_must_poll(thread) && !thread_poll(thread))
        HAND_OVER(dispatch_exception);
    if (!code->profiles || !profile_loop_alarm_is_due(code) || code_is_held_back ||
        !compiler_hooks->loop_is_hot(thread, code, instruction_position(code, target), TIER_INTERPRETER))
        RUN(target);
    at = target;
    HAND_OVER(enter_loop_code);
}

/* Whether a jump needs jump_slowly. Asking at forward jumps too is cheaper than telling them apart. */
HANDLER_INLINE bool jump_must_stop(const Instruction *at, const Instruction *target, Thread *thread,
                                   RegisterCode *code, bool is_profiled) {
    if (!is_profiled)
        return thread_must_poll(thread);
    return target <= at && (profile_count_back_edge(code) || thread_must_poll(thread));
}

#define JUMP(position, is_profiled)                                          \
    do {                                                                     \
        Instruction *target = first_instruction(code) + (position);          \
        if (UNLIKELY(jump_must_stop(at, target, thread, code, is_profiled))) \
            HAND_OVER(jump_slowly);                                          \
        RUN(target);                                                         \
    } while (false)

#define DEFINE_BRANCH(name, prelude, condition, is_profiled)       \
    static HANDLER(name) {                                         \
        Value __attribute__((unused)) c = prelude(&at, registers); \
        Value b = registers[at->b];                                \
        BranchRecord *counters = instruction_record(code, at);     \
        if (condition) {                                           \
            if (is_profiled)                                       \
                counters->taken++;                                 \
            JUMP((uint32_t)at->x, is_profiled);                    \
        }                                                          \
        if (is_profiled)                                           \
            counters->not_taken++;                                 \
        RUN(at + 1);                                               \
    }

#define AS_BRANCH_HANDLERS(op, condition)                 \
    DEFINE_BRANCH(run_##op, no_prelude, condition, false) \
    DEFINE_BRANCH(profile_##op, no_prelude, condition, true)
CONDITIONS(AS_BRANCH_HANDLERS)

#define AS_FUSED_BRANCH_HANDLERS(op, condition)                          \
    DEFINE_BRANCH(run_CONST_##op, constant_prelude, condition, false) \
    DEFINE_BRANCH(profile_CONST_##op, constant_prelude, condition, true)
INT_COMPARISONS(AS_FUSED_BRANCH_HANDLERS)

#define DEFINE_GOTOS(name, prelude)      \
    static HANDLER(run_##name) {         \
        prelude(&at, registers);         \
        JUMP((uint32_t)at->x, false);    \
    }                                    \
    static HANDLER(profile_##name) {     \
        prelude(&at, registers);         \
        JUMP((uint32_t)at->x, true);     \
    }

#define AS_FUSED_GOTOS(op, prelude) DEFINE_GOTOS(op##_GOTO, prelude)
DEFINE_GOTOS(GOTO, no_prelude)
GOTO_PRELUDES(AS_FUSED_GOTOS)

static HANDLER(run_SWITCH) {
    SwitchRecord *table = instruction_record(code, at);
    JUMP(switch_record_targets(table)[switch_index(table, registers[at->b].i)], false);
}

static HANDLER(profile_SWITCH) {
    SwitchRecord *table = instruction_record(code, at);
    uint32_t index = switch_index(table, registers[at->b].i);
    switch_record_counters(table)[index]++;
    JUMP(switch_record_targets(table)[index], true);
}

Handler branch_handler(const Instruction *instruction, bool is_profiled) {
#define AS_ROW(op, ...) [OP_##op] = {run_##op, profile_##op},
    static const Handler handlers[OPERATION_COUNT][2] = {CONDITIONS(AS_ROW) AS_ROW(GOTO) AS_ROW(SWITCH)};
    return handlers[instruction->op][is_profiled];
}

Handler fused_branch_handler(const Instruction *first, bool is_profiled) {
#define AS_GOTO_ROW(op, prelude) [OP_##op] = {run_##op##_GOTO, profile_##op##_GOTO},
#define AS_COMPARISON_ROW(op, condition) [OP_##op] = {run_CONST_##op, profile_CONST_##op},
    static const Handler before_goto[OPERATION_COUNT][2] = {GOTO_PRELUDES(AS_GOTO_ROW)};
    static const Handler after_constant[OPERATION_COUNT][2] = {INT_COMPARISONS(AS_COMPARISON_ROW)};
    if (first[1].op == OP_GOTO)
        return before_goto[first->op][is_profiled];
    return first->op == OP_CONST && first->a == first[1].c ? after_constant[first[1].op][is_profiled] : NULL;
}
