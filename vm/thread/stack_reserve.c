/* Only the interpreter watches for the end of a marked method, so a compiled one is made to finish there. */
#include "vm/thread/stack_reserve.h"

#include "vm/code/native_frame.h"
#include "vm/object/exception.h"
#include "vm/thread/thread.h"

/* Critical sections are shallow, and a search of the whole stack would slow every overflow. */
enum { SEARCHED_FRAMES = 256 };

/* Returns whether the walk comes to a marked frame, whose end the interpreter will then see. */
static bool watch_next_marked_frame(Thread *thread, FrameWalk walk) {
    for (int depth = 0; depth < SEARCHED_FRAMES && frame_walk_next(&walk) && walk.thread == thread; depth++) {
        if (!method_may_use_reserve(walk.method) || walk.frame->kind == FRAME_NATIVE)
            continue;
        if (walk.scope)
            divert_return(thread, (NativeFrame *)walk.link);
        return true;
    }
    return false;
}

/* An armed limit stays armed, and gets the new value when it is disarmed. */
static void move_limits(Thread *thread, intptr_t room) {
    uintptr_t old_limit = thread->overflow_limit;
    thread->overflow_limit -= (uintptr_t)room;
    atomic_compare_exchange_strong(&thread->stack_limit, &old_limit, thread->overflow_limit);
    thread->interpreter_stack_end += room;
    thread->is_using_reserve = room > 0;
}

bool stack_reserve_open(Thread *thread) {
    if (thread->is_using_reserve || !watch_next_marked_frame(thread, frame_walk(thread)))
        return false;
    move_limits(thread, thread->reserve_size);
    return true;
}

void stack_reserve_end_frame(Thread *thread) {
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    if (watch_next_marked_frame(thread, walk))
        return;
    move_limits(thread, -(intptr_t)thread->reserve_size);
    throw_delayed_stack_overflow(thread);
}
