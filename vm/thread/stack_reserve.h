/* The reserve of a thread's stacks (JEP 270). A method marked @ReservedStackAccess updates a lock in several
 * steps, and must not be cut short. If a stack overflows under one, both limits move on by the reserve, and
 * StackOverflowError waits until the outermost such method ends. */
#pragma once

#include "vm/link/member.h"

static inline bool method_may_use_reserve(const Method *method) {
    return method->info->marks & MARK_RESERVED_STACK;
}

/* For a thread that has overflowed a stack. Returns whether the limits have moved. */
bool stack_reserve_open(Thread *thread);

/* While the reserve is open: the newest frame, which is of such a method, is ending. If it was the last, this
 * puts the limits back and throws. */
void stack_reserve_end_frame(Thread *thread);
