/* A debugger's writes to the variables of compiled frames. Compiled code may have a value in many places, or
 * in none, so the frame is made to deoptimize, and the write waits until then. */
#pragma once

#include "vm/code/frame.h"
#include "vm/object/object.h"

/* The walk is at a compiled frame. The world is stopped, unless that is the caller's own. */
void pending_write_add(const FrameWalk *walk, uint16_t number, JavaType type, Value value);

/* Changes the registers that have been read for one scope of the frame that `link` returns to. */
void pending_writes_apply(const Thread *thread, const struct NativeFrame *link,
                          const struct InlinedScope *scope, Value *registers);

/* For a frame that is ending. */
void pending_writes_drop(Thread *thread, const struct NativeFrame *link);
