/* C frames have unwritten words, and those under a call lie at the same place each time. A reference that an
 * earlier call left there would be a root for ever, and could keep an endless chain of objects. */
#pragma once

#include "vm/thread/thread.h"

void wipe_stack_below(void);

/* Declares room for `count` Values. The stack grows by pairs of words, so this leaves no padding unwritten.
 */
#define VALUES_ON_STACK(name, count) \
    Value name[((count) | 1u) + 1];  \
    name[((count) | 1u) - 1] = name[(count) | 1u] = (Value){0}

/* For the ways into a collection. It helps when the next one starts at the same depth, as in a loop. */
static inline void wipe_stack_once_per_collection(const Thread *thread) {
    if (UNLIKELY(thread->carrier->wants_stack_wipe)) {
        thread->carrier->wants_stack_wipe = false;
        wipe_stack_below();
    }
}
