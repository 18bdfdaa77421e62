#include "vm/code/frame.h"

#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/native_frame.h"
#include "vm/thread/continuation/continuation.h"

FrameWalk frame_walk(const Thread *thread) {
    return (FrameWalk){.thread = thread, .next_frame = thread->top_frame};
}

/* Moves on to the scopes of the next compiled frame, if the run of them has one more. */
static void enter_compiled_frame(FrameWalk *walk) {
    const void *return_address = true_return_address(walk->thread, walk->next_compiled);
    const CompiledCode *code = code_returned_to(return_address);
    walk->link = walk->next_compiled;
    walk->next_compiled = code ? walk->next_compiled->caller : NULL;
    if (code)
        walk->next_scope = &code->description.scopes[code_site(code, walk->link, return_address)->scope];
}

static int bytecode_index_of(const Frame *frame) {
    if (frame->kind == FRAME_NATIVE)
        return NATIVE_BYTECODE_INDEX;
    const RegisterCode *code = frame->method->code;
    return code->bytecode_indices[((const InterpretedFrame *)frame)->at - code->instructions];
}

/* Programs expect no frame for Continuation's own natives, which switch stacks. */
static bool is_continuation_native(const Frame *frame) {
    return frame->kind == FRAME_NATIVE && frame->method->builtin &&
           frame->method->holder->shape == SHAPE_CONTINUATION;
}

bool frame_walk_next(FrameWalk *walk) {
    for (;;) {
        walk->scope = walk->next_scope;
        if (walk->next_scope) {
            walk->method = walk->next_scope->method;
            walk->bytecode_index = walk->next_scope->bytecode_index;
            walk->next_scope = walk->next_scope->caller;
            return true;
        }
        if (walk->next_compiled) {
            enter_compiled_frame(walk);
            continue;
        }
        const Frame *frame = walk->next_frame;
        if (!frame) {
            const Thread *host = walk->thread->host;
            if (!host || walk->thread->continuation->kind != CONTINUATION_PLAIN)
                return false;
            *walk = frame_walk(host);
            continue;
        }
        walk->frame = frame;
        walk->next_frame = frame->caller;
        if (frame->kind == FRAME_EXIT) {
            walk->next_compiled = ((const ExitFrame *)frame)->link;
            continue;
        }
        if (is_continuation_native(frame))
            continue;
        walk->method = frame->method;
        walk->bytecode_index = bytecode_index_of(frame);
        return true;
    }
}
