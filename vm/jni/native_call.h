/* Calling a JNI method. */
#pragma once

#include "vm/link/member.h"

/* Finds the function if need be, takes the monitor of a synchronized method, and calls it in the safe state.
 * The caller has pushed a FRAME_NATIVE. Returns with any exception pending. */
Value native_call(Thread *thread, Method *method, const Value *arguments);

/* Makes `function` the body of a native method. After NULL, the next call looks it up by name. */
void native_bind(Method *method, void *function);
