/* Turning the newest compiled frame into interpreter frames, and finishing it there. */
#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/exit_stub.h"
#include "vm/code/frame_values.h"
#include "vm/code/pending_writes.h"
#include "vm/code/virtual_objects.h"
#include "vm/compiler_hooks.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/profile.h"
#include "vm/link/hierarchy.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/thread/monitor.h"
#include "vm/thread/safepoint.h"

#include <string.h>

static const RegisterCode *code_of(const InlinedScope *scope) {
    return scope->method->code;
}

/* What the interrupted call gave, if it completes the innermost scope's instruction. */
static Value call_result(const ExitFrame *exit, const InlinedScope *scope) {
    const Instruction *instruction = &code_of(scope)->instructions[scope->position];
    bool has_result_type = operation_info[instruction->op].roles[0] == '!';
    bool in_vector = has_result_type && type_is_floating(instruction->type);
    return (Value){.bits = in_vector ? exit->vectors[0] : exit->registers[RAX]};
}

static const CodeSite *present_site(const Thread *thread, const ExitFrame *exit, const CompiledCode **code) {
    const void *return_address = true_return_address(thread, exit->link);
    *code = code_returned_to(return_address);
    return code_site(*code, exit->link, return_address);
}

/* The frame cannot be rebuilt, so none of its handlers can run. The error that is pending goes to its caller.
 */
static uint64_t abandon_frame(Thread *thread, ExitFrame *exit, const CompiledCode *code, size_t depth) {
    for (FrameWalk walk = frame_walk(thread); depth-- > 0 && frame_walk_next(&walk);) {
        Object **monitors = frame_monitors(&walk);
        for (ptrdiff_t i = 0; i < arrlen(monitors); i++)
            monitor_exit(thread, monitors[i]);
        arrfree(monitors);
    }
    undivert_return(thread, exit->link);
    pending_writes_drop(thread, exit->link);
    exit_drop_frame(exit, code);
    return 0;
}

/* `before` is how the frame resumes if its instruction has yet to run. `reason` is for the compile log. */
static uint64_t deoptimize(Thread *thread, ExitFrame *exit, ResumeMode before, const char *reason) {
    const CompiledCode *code;
    const CodeSite *site = present_site(thread, exit, &code);
    const CodeDescription *description = &code->description;
    const InlinedScope *innermost = &description->scopes[site->scope];
    if (UNLIKELY(flags.compile_log))
        compiler_hooks->frame_deoptimized(description, site, reason);

    size_t depth = 0, register_count = 0;
    for (const InlinedScope *scope = innermost; scope; scope = scope->caller) {
        depth++;
        register_count += code_of(scope)->register_count;
    }
    Value result = call_result(exit, innermost); /* Here, a collection sees it. */
    Object *objects[site->virtual_count + 1];
    if (site->virtual_count > 0 && !virtual_objects_make(thread, exit, description, site, objects))
        return abandon_frame(thread, exit, code, depth);
    undivert_return(thread, exit->link);

    ResumedFrame frames[depth];
    VALUES_ON_STACK(registers, register_count);
    memset(registers, 0, sizeof registers);

    ResumedFrame *frame = frames + depth;
    Value *own = registers;
    const ValueLocation *location = &description->locations[site->first_location];
    for (const InlinedScope *scope = innermost; scope; scope = scope->caller) {
        *--frame = (ResumedFrame){scope->method, scope->position, own};
        location = exit_read_scope(exit, description, location, objects, own);
        pending_writes_apply(thread, exit->link, scope, own);
        own += code_of(scope)->register_count;
    }
    pending_writes_drop(thread, exit->link);
    explicit_bzero(objects, sizeof objects);

    ResumeMode mode = thread->exception ? RESUME_THROWING : site->resumes_after ? RESUME_AFTER : before;
    Resumption resumption = {frames, depth, mode, result};
    exit_drop_frame(exit, code);
    if (description->loop_position != METHOD_ENTRY) {
        interpreter_resume_on_return(thread, &resumption);
        return 0;
    }
    result = interpreter_resume(thread, &resumption);
    exit->vectors[0] = result.bits;
    return result.bits;
}

/* Tells the compiler that the code lacks a path which the program takes. May stop at a safepoint. */
static void count_exit(Thread *thread, const ExitFrame *exit) {
    const void *return_address = true_return_address(thread, exit->link);
    CompiledCode *code = code_returned_to(return_address);
    bool is_loop_entry = code->description.loop_position != METHOD_ENTRY;
    if (code->state != CODE_IN_USE)
        return;
    if (is_loop_entry) {
        /* Otherwise the interpreter would enter it again at once. */
        hierarchy_lock(thread);
        code_take_out_of_use(code, CODE_RETIRED);
        hierarchy_unlock();
    }
    CodeExit report = {
        .code = code->description.method->code,
        .count = ++code->exit_count,
        .tier = code->description.tier,
        .is_loop_entry = is_loop_entry,
        .is_hoisted = code_site(code, exit->link, return_address)->is_hoisted,
    };
    compiler_hooks->code_exited(thread, report);
}

uint64_t exit_failed_guard(Thread *thread, ExitFrame *exit) {
    count_exit(thread, exit);
    return deoptimize(thread, exit, RESUME_BEFORE, "guard");
}

static const char *reason_for_diversion(const Thread *thread, const CompiledCode *code,
                                        ExceptionAction action) {
    if (thread->exception && (action == EXCEPTION_DEOPTIMIZES || action == EXCEPTION_RESTARTS))
        return "exception";
    return code->state == CODE_INVALID ? "invalidated" : "requested";
}

uint64_t exit_diverted(Thread *thread, ExitFrame *exit) {
    const CompiledCode *code;
    ExceptionAction action = present_site(thread, exit, &code)->on_exception;
    const char *reason = reason_for_diversion(thread, code, action);
    if (action == EXCEPTION_RESTARTS)
        thread->exception = NULL;
    if (thread->exception && action == EXCEPTION_DEOPTIMIZES)
        count_exit(thread, exit);
    return deoptimize(thread, exit, RESUME_BEFORE, reason);
}

/* Quick code inlines no loop, so the site's scope is the frame's only one. */
uint64_t exit_loop_alarm(Thread *thread, ExitFrame *exit) {
    if (thread_must_poll(thread) && !thread_poll(thread))
        return 0;
    const CompiledCode *compiled;
    const CodeSite *site = present_site(thread, exit, &compiled);
    const InlinedScope *scope = &compiled->description.scopes[site->scope];
    RegisterCode *code = scope->method->code;
    if (profile_loop_alarm_is_due(code) &&
        compiler_hooks->loop_is_hot(thread, code, scope->position, TIER_QUICK))
        return deoptimize(thread, exit, RESUME_IN_LOOP_CODE, "tier up");
    return 0;
}
