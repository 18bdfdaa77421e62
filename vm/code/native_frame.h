/* Compiled frames on the native stack, and the record that each exit from them leaves. */
#pragma once

#include "vm/code/description.h"
#include "vm/code/frame.h"
#include "vm/object/object.h"

/* What a function's frame pointer points to. `return_address` lies in the function whose frame pointer is
 * `caller`, so one link gives both halves of the calling frame. */
typedef struct NativeFrame {
    struct NativeFrame *caller;
    const void *return_address;
} NativeFrame;

/* Filled in by exit_stub.S. The stub ends by loading `registers` and the first vector and returning through
 * `link`, so C can return to an older frame just by changing them. */
typedef struct ExitFrame {
    Frame frame;
    NativeFrame *link;
    uint64_t registers[MACHINE_REGISTER_COUNT]; /* All but rbp and rsp. */
    uint64_t vectors[VECTOR_ARGUMENT_COUNT];
} ExitFrame;

/* Makes the compiled frame that `link` returns to deoptimize instead of going on. */
void divert_return(Thread *thread, NativeFrame *link);

/* The return address that `link` had before any diversion. */
const void *true_return_address(const Thread *thread, const NativeFrame *link);

/* Puts that address back. */
void undivert_return(Thread *thread, NativeFrame *link);

/* For a stack that will never run again. */
void diverted_returns_free(Thread *thread);

/* A value of the newest compiled frame. */
uint64_t exit_read(const ExitFrame *exit, const CodeDescription *code, ValueLocation location);

/* The same, where the site's virtual objects are these. With NULL they read as null. */
Value exit_read_value(const ExitFrame *exit, const CodeDescription *code, ValueLocation location,
                      Object *const *objects);

/* Reads the live registers of one scope of the newest compiled frame, whose locations start at `location`.
 * Returns where those of the next scope outwards start. */
const ValueLocation *exit_read_scope(const ExitFrame *exit, const CodeDescription *code,
                                     const ValueLocation *location, Object *const *objects, Value *registers);

/* Drops the newest compiled frame, which runs `code`: the exit will now return to its caller. */
void exit_drop_frame(ExitFrame *exit, const CompiledCode *code);

/* With an exception pending, drops frames up to the first that has something to do about it. */
void exit_unwind(Thread *thread, ExitFrame *exit);
