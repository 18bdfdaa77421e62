#include "classlib-glue/crash/stack_listing.h"

#include "classlib-glue/stack/backtrace.h"
#include "vm/code/code_region.h"
#include "vm/code/interrupted.h"
#include "vm/code/perf_map.h"
#include "vm/support/native_symbols.h"
#include "vm/support/printable.h"
#include "vm/thread/safepoint.h"

#include <inttypes.h>
#include <unwind.h>

enum { MAX_NATIVE_FRAMES = 100, MAX_JAVA_FRAMES = 1000 };

/* A call that never returns may be its function's last instruction. */
void native_frame_print(const void *address, bool is_return_address, FILE *out) {
    const char *inside = (const char *)address - is_return_address;
    const CompiledCode *code = code_at(inside);
    NativeLibrary library = native_library_at(inside);
    if (code) {
        fprintf(out, "J  [%p]  ", address);
        code_print_name(code, out);
        fprintf(out, "+%#tx", (const char *)address - (const char *)code_entry(code));
    } else if (library.name) {
        fprintf(out, "%c  [%s+%#" PRIxPTR "]", is_in_vm_library(inside) ? 'V' : 'C', library.name,
                (uintptr_t)address - library.bias);
        NativeFunction function = native_function_at(inside);
        if (*function.name)
            fprintf(out, "  %s+%#zx", function.name, function.offset + is_return_address);
    } else {
        fprintf(out, "?  [0x%" PRIxPTR "]", (uintptr_t)address);
    }
    fputc('\n', out);
}

static void list_frame(NativeListing *listing, const void *address, const NativeFrame *link) {
    native_frame_print(address, listing->count > 0 || !listing->registers, listing->out);
    listing->link = link;
    if (++listing->count == MAX_NATIVE_FRAMES) {
        fputs("...\n", listing->out);
        listing->is_complete = true;
    }
}

static _Unwind_Reason_Code list_unwound_frame(struct _Unwind_Context *frame, void *context) {
    NativeListing *listing = context;
    const void *address = (const void *)_Unwind_GetIP(frame);
    bool is_in_handler =
        listing->registers && listing->count == 0 && address != interrupted_address(listing->registers);
    if (!address)
        listing->is_complete = listing->count > 0;
    else if (!is_in_handler)
        list_frame(listing, address, (const NativeFrame *)_Unwind_GetGR(frame, RBP));
    return listing->is_complete ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void native_frames_unwind(NativeListing *listing) {
    _Unwind_Backtrace(list_unwound_frame, listing);
}

static bool leads_on(const NativeFrame *link) {
    return link && (code_returned_to(link->return_address) || native_library_at(link->return_address).name);
}

void native_frames_follow_links(NativeListing *listing) {
    if (listing->count == 0 && listing->registers)
        list_frame(listing, interrupted_address(listing->registers),
                   (const NativeFrame *)listing->registers->uc_mcontext.gregs[REG_RBP]);
    while (!listing->is_complete && leads_on(listing->link)) {
        const NativeFrame *link = listing->link;
        list_frame(listing, link->return_address, link->caller > link ? link->caller : NULL);
    }
}

static void print_java_frame(const InterruptedWalk *stack, FILE *out) {
    const FrameWalk *walk = &stack->walk;
    const Method *method = walk->method;
    fputs(walk->scope ? "J  " : "j  ", out);
    print_frame_name(out, method->holder->name->text);
    fputc('.', out);
    print_frame_name(out, method->info->name->text);
    if (walk->bytecode_index == NATIVE_BYTECODE_INDEX) {
        fputs(" (native)\n", out);
        return;
    }
    fprintf(out, " (%s%s", tier_name(interrupted_walk_tier(stack)),
            walk->scope && walk->scope->caller ? ", inlined" : "");
    if (!interrupted_walk_is_adrift(stack)) {
        int line = trace_frame_line(trace_frame(method, walk->bytecode_index));
        fprintf(out, line < 0 ? ", bytecode %d" : ", line %d", line < 0 ? walk->bytecode_index : line);
    }
    fputs(")\n", out);
}

void java_frames_print(const Thread *thread, const ucontext_t *registers, FILE *out) {
    InterruptedWalk stack;
    interrupted_walk_start(&stack, thread, registers);
    bool is_in_builtin = thread->top_frame && thread->top_frame->kind == FRAME_NATIVE;
    if (thread->top_frame && !stack.code && !thread_is_safe(thread) && !is_in_builtin)
        fputs("[as last recorded; the newest may have changed since]\n", out);
    for (int count = 0; frame_walk_next(&stack.walk); count++) {
        if (count == MAX_JAVA_FRAMES) {
            fputs("...\n", out);
            return;
        }
        print_java_frame(&stack, out);
    }
}
