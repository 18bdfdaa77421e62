/* StackWalker's natives, apart from their signatures, which differ between releases. Both functions may
 * throw. */
#pragma once

#include "vm/object/object.h"
#include "vm/thread/thread.h"

#define STACK_WALKER "java/lang/StackStreamFactory$AbstractStackWalker"
#define WALKED_CONTINUATION "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;"

/* Room for at most `count` frames, from `start` on. */
typedef struct FrameBatch {
    int64_t mode;
    Array *frames;
    int32_t start, count;
} FrameBatch;

/* Fills the first batch and lets the walker consume it. Returns what that gives. It walks the thread's own
 * stack unless it is given a continuation, which the library keeps from running meanwhile. */
Object *stack_walker_start(Thread *thread, Object *walker, const Object *continuation, int32_t skip_count,
                           FrameBatch batch);

/* Returns how many frames it has stored. */
int32_t stack_walker_fetch(Thread *thread, int64_t anchor, FrameBatch batch);
