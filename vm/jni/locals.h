/* A thread's local references: a stack of slots, in blocks that never move.
 * Only the thread itself changes it, and only in the Java state, but for jni_local_delete. */
#pragma once

#include "vm/jni/entry.h"
#include "vm/support/containers.h"

/* Where the references of a native call, or of a frame that it pushed, begin. */
typedef struct LocalFrame {
    uint32_t first_slot;
    uint32_t first_reusable;
    uint32_t first_pushed; /* PopLocalFrame cannot go below the native call's own frames. */
} LocalFrame;

typedef struct JniLocals {
    LocalFrame frame; /* The innermost. */
    uint32_t slot_count;
    Object ***blocks;
    Object ***reusable; /* Deleted slots. A frame reuses only those that it deleted itself. */
    LocalFrame *pushed; /* What each PushLocalFrame replaced. */

    /* For -Xcheck:jni. */
    const char *unchecked_call; /* The function whose exception native code has yet to look for. */
    uint32_t critical_depth;
} JniLocals;

/* PushLocalFrame and PopLocalFrame. A pop with no push does nothing. */
void jni_locals_push(JniLocals *locals);
void jni_locals_pop(JniLocals *locals);

static inline LocalFrame jni_locals_open_frame(JniLocals *locals) {
    LocalFrame enclosing = locals->frame;
    locals->frame.first_slot = locals->slot_count;
    locals->frame.first_reusable = (uint32_t)arrlenu(locals->reusable);
    return enclosing;
}

static inline void jni_locals_close_frame(JniLocals *locals, LocalFrame enclosing) {
    locals->slot_count = locals->frame.first_slot;
    if (arrlenu(locals->reusable) > locals->frame.first_reusable)
        stbds_header(locals->reusable)->length = locals->frame.first_reusable;
    locals->frame = enclosing;
}

static inline bool jni_locals_have_pushed_frame(const JniLocals *locals) {
    return arrlenu(locals->pushed) > locals->frame.first_pushed;
}

/* Around a native call: the first returns the enclosing frame, which the second takes. */
static inline LocalFrame jni_locals_enter(JniLocals *locals) {
    LocalFrame enclosing = jni_locals_open_frame(locals);
    locals->frame.first_pushed = (uint32_t)arrlenu(locals->pushed);
    return enclosing;
}

static inline void jni_locals_leave(JniLocals *locals, LocalFrame enclosing) {
    while (UNLIKELY(jni_locals_have_pushed_frame(locals)))
        jni_locals_pop(locals);
    jni_locals_close_frame(locals, enclosing);
}

void jni_local_delete(JniLocals *locals, Object **slot);

/* Whether `slot`, which may be any address, is a local reference in use. */
bool jni_local_is_live(const JniLocals *locals, Object *const *slot);
