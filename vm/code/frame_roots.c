/* The roots of one stack. C's frames are scanned conservatively. Interpreted and compiled frames say which of
 * their references are live, so a stale one cannot keep, say, the head of an endless lazy sequence. */
#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/native_frame.h"
#include "vm/heap/root_visitor.h"
#include "vm/thread/thread.h"

static void visit_site(const ExitFrame *exit, const CompiledCode *code, const CodeSite *site,
                       RootVisitor *visitor) {
    const CodeDescription *description = &code->description;
    size_t run_count = 1;
    for (const InlinedScope *scope = &description->scopes[site->scope]; scope; scope = scope->caller)
        run_count++;
    for (const ValueLocation *location = &description->locations[site->first_location]; run_count > 0;
         location++) {
        run_count -= location->kind == END_OF_SCOPE;
        if (!location->is_root)
            continue;
        Ref ref = (Ref)exit_read(exit, description, *location);
        visit_possible_ref(visitor, ref);
        if (location->stays_dirty)
            cards_keep_dirty(ref_decode(ref));
    }
}

/* Returns where the C frames above this run begin. code_visit_roots sees to the code's classes. */
static const void *visit_compiled_run(const Thread *thread, ExitFrame exit, RootVisitor *visitor) {
    for (;;) {
        const void *return_address = true_return_address(thread, exit.link);
        const CompiledCode *code = code_returned_to(return_address);
        if (!code)
            break;
        visit_site(&exit, code, code_site(code, exit.link, return_address), visitor);
        exit_drop_frame(&exit, code);
    }
    /* By now these are the C caller's. */
    visit_possible_roots(visitor, &exit.registers[RBX], &exit.registers[RBX + 1]);
    visit_possible_roots(visitor, &exit.registers[R12], &exit.registers[R15 + 1]);
    return exit.link;
}

void frames_visit_roots(const Thread *thread, uintptr_t stack_pointer, RootVisitor *visitor) {
    const void *unscanned = (const void *)stack_pointer;
    for (const Frame *frame = thread->top_frame; frame; frame = frame->caller) {
        if (frame->kind == FRAME_EXIT) {
            visit_possible_roots(visitor, unscanned, frame);
            unscanned = visit_compiled_run(thread, *(const ExitFrame *)frame, visitor);
            continue;
        }
        if (!frame->method->holder->is_permanent)
            visit_root(visitor, frame->method->holder->mirror);
        if (frame->kind == FRAME_INTERPRETED)
            interpreted_frame_visit_roots((const InterpretedFrame *)frame, visitor);
    }
    if (unscanned)
        visit_possible_roots(visitor, unscanned, (const void *)thread->stack_top);
}
