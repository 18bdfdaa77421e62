/* The locals, operands and monitors of a LiveStackFrame. */
#pragma once

#include "vm/code/frame.h"
#include "vm/object/object.h"

/* Fails with an exception pending. */
MUST_CHECK bool live_frame_fill(Thread *thread, Object *info, const FrameWalk *walk);
