/* The frames that follow the message of JNI's FatalError. */
#include "classlib-glue/native/jni_hooks.h"
#include "classlib-glue/stack/backtrace.h"
#include "vm/code/frame.h"
#include "vm/support/embedder.h"

void print_stack(const Thread *thread) {
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);)
        trace_frame_print(trace_frame(walk.method, walk.bytecode_index), vm_stdout());
}
