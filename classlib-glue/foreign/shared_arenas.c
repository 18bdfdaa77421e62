/* Closing a shared arena. The library has already marked its session as closed, so an access that checks from
 * now on fails. Two kinds of thread could still touch the memory: one that is past the check, and one in
 * compiled code that has checked once for many accesses. The first is waited for, and the second deoptimized.
 * A parked continuation is in a call, and code checks again after each of those. */
#include "classlib-glue/builtin.h"
#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/frame_values.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

#include <unistd.h>

enum { MICROSECONDS_BETWEEN_LOOKS = 100, LOOKS_BEFORE_FAILURE = 10000 };

typedef struct Closing {
    Ref session;
    /* These are stb_ds arrays of the threads that were in an access at every look: so far, and with this one.
     */
    const Thread **awaited, **still_awaited;
    bool has_looked;
} Closing;

/* Each run's other frames are in calls too. */
static void deoptimize_accessors(Thread *thread) {
    for (Frame *frame = thread->top_frame; frame; frame = frame->caller) {
        if (frame->kind != FRAME_EXIT)
            continue;
        NativeFrame *link = ((ExitFrame *)frame)->link;
        const CompiledCode *code = code_returned_to(true_return_address(thread, link));
        if (code && code->description.accesses_arenas)
            divert_return(thread, link);
    }
}

static bool holds(const FrameWalk *walk, Ref session) {
    FrameValues values = frame_values(walk);
    bool is_held = false;
    for (uint32_t i = 0; i < values.code->register_count; i++)
        is_held |= values.types[i] == TYPE_REFERENCE && values.registers[i].ref == session;
    frame_values_free(&values);
    return is_held;
}

/* An access is a @Scoped method, which keeps its sessions live to its end. */
static bool is_in_access(const Thread *thread, Ref session) {
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        if (walk.method->info->marks & MARK_SCOPED && holds(&walk, session))
            return true;
    }
    return false;
}

static bool is_awaited(const Closing *closing, const Thread *thread) {
    for (ptrdiff_t i = 0; i < arrlen(closing->awaited); i++) {
        if (closing->awaited[i] == thread)
            return true;
    }
    return !closing->has_looked;
}

static void look_at_thread(Thread *thread, void *context) {
    Closing *closing = context;
    if (!closing->has_looked)
        deoptimize_accessors(thread);
    if (is_awaited(closing, thread) && is_in_access(thread, closing->session))
        arrput(closing->still_awaited, thread);
}

static void look_for_accesses(void *context) {
    Closing *closing = context;
    stacks_for_each(look_at_thread, closing);
    arrfree(closing->awaited);
    *closing = (Closing){closing->session, .awaited = closing->still_awaited, .has_looked = true};
}

/* Returns whether the accesses that were under way have ended. */
static bool await_accesses(Thread *thread, Value session, uint64_t most_looks) {
    Closing closing = {session.ref};
    safepoint_run(thread, look_for_accesses, &closing);
    for (uint64_t looks = 1; closing.awaited && looks < most_looks; looks++) {
        thread_enter_safe(thread);
        usleep(MICROSECONDS_BETWEEN_LOOKS);
        thread_leave_safe(thread);
        safepoint_run(thread, look_for_accesses, &closing);
    }
    bool have_ended = !closing.awaited;
    arrfree(closing.awaited);
    return have_ended;
}

#define ACCESS "jdk/internal/misc/ScopedMemoryAccess"
#define SESSION "Ljdk/internal/foreign/MemorySessionImpl;"

/* Up to JDK 21 a close may fail: the library then opens the session again, and reports that it is in use. */
BUILTIN(ACCESS, "closeScope0", "(" SESSION ")Z", try_to_close) {
    return int_value(await_accesses(thread, arguments[1], LOOKS_BEFORE_FAILURE));
}
BUILTIN_ROW(ACCESS, "closeScope0", "(L" ACCESS "$Scope;L" ACCESS "$Scope$ScopedAccessError;)Z", try_to_close);

BUILTIN(ACCESS, "closeScope0", "(" SESSION "L" ACCESS "$ScopedAccessError;)V", close_for_certain) {
    await_accesses(thread, arguments[1], UINT64_MAX);
    return VOID_VALUE;
}
