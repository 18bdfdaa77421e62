/* A Java stack is a chain of Frames from thread->top_frame. One walker reads it for stack traces, caller
 * checks and deoptimization. A stack may be walked by its own thread, or while the world is stopped. */
#pragma once

#include "vm/support/basics.h"

typedef struct Method Method;
typedef struct RootVisitor RootVisitor;
typedef struct Thread Thread;

typedef enum FrameKind {
    FRAME_INTERPRETED, /* An InterpretedFrame. */
    FRAME_NATIVE,      /* A native method or builtin. May lie on either stack. */
    FRAME_EXIT,        /* An ExitFrame: stands for the run of compiled frames that called out. */
} FrameKind;

typedef struct Frame {
    struct Frame *caller;
    Method *method; /* Not in an ExitFrame. */
    FrameKind kind;
} Frame;

enum { NATIVE_BYTECODE_INDEX = -1 };

/* Gives each Java activation, inlined ones too, from the newest to the oldest:
 *     for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) use(walk.method);
 * From a continuation that is not a virtual thread, it goes on into the host's frames.
 * A walk stays valid across calls of Java code by the same thread. */
typedef struct FrameWalk {
    Method *method;
    int bytecode_index;
    const Frame *frame;               /* The activation's own or, if it is compiled, the exit from its run. */
    const struct InlinedScope *scope; /* NULL unless it is compiled. */
    const struct NativeFrame *link;   /* With a scope: what returns to its compiled frame. */

    const Thread *thread;
    const Frame *next_frame;
    const struct NativeFrame *next_compiled;
    const struct InlinedScope *next_scope;
} FrameWalk;

FrameWalk frame_walk(const Thread *thread);
bool frame_walk_next(FrameWalk *walk);

/* Visits the frames and the native stack, which is in use from `stack_pointer` up. */
void frames_visit_roots(const Thread *thread, uintptr_t stack_pointer, RootVisitor *visitor);

/* For a stack that collections have not visited: marks the cards that they would have left dirty. */
void frames_mark_cards(const Thread *thread);
