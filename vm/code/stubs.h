/* The bridges between interpreted and compiled code.
 * Compiled code has the C convention: the Thread, then the Java arguments, with references in 32 bits.
 * A caller also leaves the Method in r10, for the bridge to the interpreter. */
#pragma once

#include "vm/link/member.h"

/* Every Method's first entry. Not callable from C. */
void compiled_to_interpreted(void);

/* The entry of a native method that suits vm/jni/short_call.h. */
void compiled_to_native(void);

/* Calls method->entry, for when method->compiled is set. Returns with any exception pending.
 * The caller has published its frame. Like interpreter_call, it wipes `arguments`. */
Value call_compiled(Thread *thread, Method *method, Value *arguments);

/* Finishes an interpreted frame in code compiled for a loop header, and returns the method's result, or
 * with an exception pending that the frame's handlers have already declined. Or it sets
 * thread->resumed_frame. The caller has unlinked the
 * frame from the chain; the code has read `registers` before anything can stop or reuse them. */
Value call_loop_entry(Thread *thread, const CompiledCode *code, const Value *registers);
