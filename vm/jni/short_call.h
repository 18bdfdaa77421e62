/* The short way from compiled code to a JNI function whose floating-point arguments all go in registers, and
 * that has not too many others. Compiled code has the C convention too, so only the integer arguments change.
 */
#pragma once

#include "vm/code/c_call.h"
#include "vm/code/native_frame.h"

/* Makes compiled callers of a native method take that way if they can, and none if `function` is NULL. */
void short_call_bind(Method *method, void *function);

/* For compiled_to_native, which leaves the Method in the exit's r10. The result is in both registers. */
AnyResult short_call_run(ExitFrame *exit, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth,
                         uint64_t fifth, double v0, double v1, double v2, double v3, double v4, double v5,
                         double v6, double v7);
