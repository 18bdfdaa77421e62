#include "vm/interp/debugging.h"

#include "vm/agent_hooks.h"
#include "vm/classfile/bytecodes.h"
#include "vm/code/compiled_code.h"
#include "vm/interp/interpreter.h"
#include "vm/link/hierarchy.h"
#include "vm/link/resolve.h"
#include "vm/object/exception.h"
#include "vm/thread/safepoint.h"

bool is_debuggable;

static bool is_stop_at(const RegisterCode *code, uint32_t position) {
    const Instruction *instruction = &code->instructions[position];
    return instruction->op == OP_MARKER && instruction->x == MARKER_STOP;
}

static bool starts_instruction(Bytes bytecode, int64_t index) {
    uint32_t at = 0;
    while (at < index && at < bytecode.length)
        at += bytecode_length(bytecode, at);
    return at == index && at < bytecode.length;
}

/* Each block starts with a marker, so the last one before the index is on the way to it. */
int32_t marker_index_for(const RegisterCode *code, int64_t bytecode_index) {
    if (!starts_instruction(code_attribute(code->source).bytecode, bytecode_index))
        return -1;
    int32_t nearest = 0;
    for (uint32_t position = 0; position < code->length; position++) {
        int32_t index = code->bytecode_indices[position];
        if (is_stop_at(code, position) && index <= bytecode_index && index > nearest)
            nearest = index;
    }
    /* Dead code has no marker, and must not borrow that of the code before it. */
    Bytes bytecode = code_attribute(code->source).bytecode;
    uint32_t at = (uint32_t)nearest;
    while (at < bytecode_index && bytecode_falls_through(bytecode, at))
        at += bytecode_length(bytecode, at);
    return at == bytecode_index ? nearest : (int32_t)bytecode_index;
}

void breakpoints_add(Thread *thread, RegisterCode *code, int32_t marker_index, int change) {
    hierarchy_lock(thread);
    for (uint32_t position = 0; position < code->length; position++)
        if (is_stop_at(code, position) && code->bytecode_indices[position] == marker_index)
            code->instructions[position].cache += (uint32_t)change;
    code_invalidate_users(code->method->holder);
    code_sweep(thread);
    hierarchy_unlock();
}

static void forget_links(void *unused) {
    interpreter_forget_links();
}

void field_watches_add(Thread *thread, Field *field, int change) {
    hierarchy_lock(thread);
    field->watch_count += (uint16_t)change;
    code_invalidate_users(field->holder);
    code_sweep(thread);
    safepoint_run(thread, forget_links, NULL);
    hierarchy_unlock();
}

/* The bytecode index of the handler, or -1. One whose class does not load catches nothing. */
static int32_t handler_for(Thread *thread, const FrameWalk *walk, const Object *exception) {
    const MemberInfo *info = walk->method->info;
    CodeAttribute code = code_attribute(info);
    for (unsigned i = 0; i < code.handler_count; i++) {
        HandlerEntry entry = handler_entry(&code, i);
        if (walk->bytecode_index < entry.start || walk->bytecode_index >= entry.end)
            continue;
        const Class *caught = entry.class_index ? resolve_class(thread, info->file, entry.class_index)
                                                : object_class(exception);
        exception_take(thread);
        if (caught && object_is_instance(exception, caught))
            return entry.handler;
    }
    return -1;
}

void debugger_see_exception(Thread *thread) {
    if (!agents_want(thread, JVMTI_EVENT_EXCEPTION) || thread->exception == thread->reported_exception)
        return;
    FrameWalk walk = frame_walk(thread);
    if (!frame_walk_next(&walk))
        return;
    AgentEvent event = {JVMTI_EVENT_EXCEPTION, .method = walk.method, .bytecode_index = walk.bytecode_index,
                        .object = exception_take(thread)};
    do {
        event.catch_index = handler_for(thread, &walk, event.object);
        event.catcher = event.catch_index < 0 ? NULL : walk.method;
    } while (!event.catcher && frame_walk_next(&walk));
    agent_hooks.post(thread, &event);
    thread->reported_exception = thread->exception = event.object;
}
