#include "vm/code/exit_stub.h"

#include "vm/code/code_region.h"
#include "vm/heap/stack_wipe.h"
#include "vm/interp/debugging.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"

#include <stdlib.h>

_Static_assert(offsetof(ExitFrame, link) == 24 && offsetof(ExitFrame, registers) == 32 &&
                   offsetof(ExitFrame, vectors) == 160 && sizeof(ExitFrame) == 224 &&
                   offsetof(Thread, stack_limit) == 0,
               "exit_stub.S knows this layout");

/* -XX:DeoptimizeEvery: now and then diverts the newest few compiled frames. */
static void deoptimize_at_random(Thread *thread, const ExitFrame *exit) {
    static _Thread_local unsigned seed = 1;
    if (rand_r(&seed) % flags.deoptimize_every != 0)
        return;
    NativeFrame *link = exit->link;
    for (int frames = 1 + rand_r(&seed) % 3; frames > 0 && code_returned_to(link->return_address); frames--) {
        divert_return(thread, link);
        link = link->caller;
    }
}

void exit_run(ExitFrame *exit, ExitFunction function) {
    Thread *thread = thread_current();
    exit_begin(thread, exit);
    wipe_stack_once_per_collection(thread);
    uint64_t result = function(thread, exit);
    exit->registers[RAX] = result;
    exit_finish(thread, exit);
}

void exit_finish(Thread *thread, ExitFrame *exit) {
    if (UNLIKELY(flags.deoptimize_every > 0))
        deoptimize_at_random(thread, exit);
    if (UNLIKELY(thread->exception)) {
        debugger_see_exception(thread);
        exit_unwind(thread, exit);
    }
    thread->top_frame = exit->frame.caller;
}
