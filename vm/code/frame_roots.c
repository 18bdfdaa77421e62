/* The roots of one stack. C's frames are scanned conservatively. Interpreted and compiled frames say which of
 * their references are live, so a stale one cannot keep, say, the head of an endless lazy sequence. */
#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/native_frame.h"
#include "vm/heap/root_visitor.h"
#include "vm/thread/thread.h"

typedef void (*ValueVisit)(Ref ref, bool stays_dirty, RootVisitor *visitor);

static void visit_site(const ExitFrame *exit, const CompiledCode *code, const CodeSite *site,
                       ValueVisit visit, RootVisitor *visitor) {
    const CodeDescription *description = &code->description;
    size_t run_count = 1;
    for (const InlinedScope *scope = &description->scopes[site->scope]; scope; scope = scope->caller)
        run_count++;
    for (const ValueLocation *location = &description->locations[site->first_location]; run_count > 0;
         location++) {
        run_count -= location->kind == END_OF_SCOPE;
        if (location->is_root)
            visit((Ref)exit_read(exit, description, *location), location->stays_dirty, visitor);
    }
}

/* Drops each frame of the run from `exit`. */
static void visit_sites(const Thread *thread, ExitFrame *exit, ValueVisit visit, RootVisitor *visitor) {
    for (;;) {
        const void *return_address = true_return_address(thread, exit->link);
        const CompiledCode *code = code_returned_to(return_address);
        if (!code)
            return;
        visit_site(exit, code, code_site(code, exit->link, return_address), visit, visitor);
        exit_drop_frame(exit, code);
    }
}

static void visit_as_root(Ref ref, bool stays_dirty, RootVisitor *visitor) {
    visit_possible_ref(visitor, ref);
    if (stays_dirty)
        cards_keep_dirty(ref_decode(ref));
}

/* Returns where the C frames above this run begin. code_visit_roots sees to the code's classes. */
static const void *visit_compiled_run(const Thread *thread, ExitFrame exit, RootVisitor *visitor) {
    visit_sites(thread, &exit, visit_as_root, visitor);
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

static void mark_card(Ref ref, bool stays_dirty, RootVisitor *unused) {
    if (stays_dirty)
        card_mark(ref_decode(ref));
}

void frames_mark_cards(const Thread *thread) {
    for (const Frame *frame = thread->top_frame; frame; frame = frame->caller) {
        if (frame->kind != FRAME_EXIT)
            continue;
        ExitFrame exit = *(const ExitFrame *)frame;
        visit_sites(thread, &exit, mark_card, NULL);
    }
}
