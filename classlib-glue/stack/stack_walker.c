/* StackWalker. The first native fills a first batch of frames and calls back into Java, which fetches more
 * through an anchor: the address of the Cursor in that call's C frame. The library forgets the anchor when
 * the call returns, and lets no other thread use it. */
#include "classlib-glue/stack/stack_walker.h"

#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/live_frame.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"
#include "vm/thread/continuation/parked_stacks.h"

#include <stdlib.h>
#include <sys/param.h>

/* StackStreamFactory's modes. */
enum { MODE_CLASSES_ONLY = 0x2, MODE_CALLER_CLASS = 0x4, MODE_SHOW_HIDDEN = 0x20, MODE_LIVE_FRAMES = 0x100 };

typedef struct Cursor {
    FrameWalk walk;
    bool has_frame;     /* The walk is at a frame that has not been handed out. */
    Continuation *held; /* The parked one that is being walked, or NULL. */
} Cursor;

static void advance(Cursor *cursor) {
    cursor->has_frame = frame_walk_next(&cursor->walk);
}

static bool is_walker_class(const Class *class) {
    const Class *abstract_walker = library_class_if_loaded(LIB_ABSTRACT_STACK_WALKER);
    return class == library_class_if_loaded(LIB_STACK_WALKER) || class == abstract_walker ||
           class->super == abstract_walker;
}

static void fill_frame(Thread *thread, FrameBatch batch, int32_t index, const FrameWalk *walk) {
    release->fill_frame(thread, batch.frames, index, walk, batch.mode & MODE_CLASSES_ONLY);
    if (thread->exception || batch.mode & MODE_CLASSES_ONLY)
        return;
    Object *info = element_load(batch.frames, index);
    FIELD_AT(int32_t, info, library_fields.frame_info_bytecode_index) =
        walk->bytecode_index < 0 ? 0 : walk->bytecode_index;
    if (batch.mode & MODE_LIVE_FRAMES)
        (void)!live_frame_fill(thread, info, walk);
}

int32_t stack_walker_fetch(Thread *thread, int64_t anchor, FrameBatch batch) {
    Cursor *cursor = (Cursor *)anchor;
    bool shows_hidden = batch.mode & MODE_SHOW_HIDDEN && !(batch.mode & MODE_CALLER_CLASS);
    int32_t count = 0, room = MIN(batch.count, batch.frames->length - batch.start);
    for (; cursor->has_frame && count < room && !thread->exception; advance(cursor)) {
        if (shows_hidden || !method_is_hidden(cursor->walk.method))
            fill_frame(thread, batch, batch.start + count++, &cursor->walk);
    }
    return count;
}

/* StackWalker.getCallerClass counts frames in a way that would mislead a caller-sensitive method. */
static bool check_asker(Thread *thread, const Method *asker) {
    if (!(asker->info->marks & MARK_CALLER_SENSITIVE))
        return true;
    char *name = method_external_name(asker);
    throw_new(thread, EXC_UNSUPPORTED_OPERATION,
              "StackWalker::getCallerClass called from @CallerSensitive '%s' method", name);
    free(name);
    return false;
}

static Object *walk_from(Thread *thread, Object *walker, Cursor *cursor, int32_t skip_count,
                         FrameBatch batch) {
    while (cursor->has_frame && is_walker_class(cursor->walk.method->holder))
        advance(cursor);
    for (int i = 0; i < skip_count && cursor->has_frame; i++)
        advance(cursor);
    if (batch.mode & MODE_CALLER_CLASS && cursor->has_frame && !check_asker(thread, cursor->walk.method))
        return NULL;

    int32_t count = stack_walker_fetch(thread, (intptr_t)cursor, batch);
    if (thread->exception)
        return NULL;
    Method *consume = class_declared_method(library_class_if_loaded(LIB_ABSTRACT_STACK_WALKER),
                                            SYMBOL("doStackWalk"), SYMBOL("(JIIII)Ljava/lang/Object;"));
    Value arguments[] = {object_value(walker), long_value((intptr_t)cursor), int_value(skip_count),
                         int_value(count),     int_value(batch.start),       int_value(batch.start + count)};
    Value result = call_method(thread, consume, arguments);
    return thread->exception ? NULL : value_object(result);
}

static void start_at(Cursor *cursor, const Thread *target) {
    cursor->walk = frame_walk(target);
    advance(cursor);
}

/* One that has not started, or is done, has no frames. Nor has NULL. */
static void move_to_continuation(Thread *thread, Cursor *cursor, const Object *continuation) {
    if (cursor->held)
        parked_stack_let_go(cursor->held);
    *cursor = (Cursor){.held = continuation ? continuation_of(continuation) : NULL};
    if (cursor->held) {
        parked_stack_hold(thread, cursor->held);
        start_at(cursor, cursor->held->thread);
    }
}

Object *stack_walker_start(Thread *thread, Object *walker, const Object *continuation, int32_t skip_count,
                           FrameBatch batch) {
    Cursor cursor = {0};
    if (continuation)
        move_to_continuation(thread, &cursor, continuation);
    else
        start_at(&cursor, thread);
    Object *result = walk_from(thread, walker, &cursor, skip_count, batch);
    move_to_continuation(thread, &cursor, NULL);
    return result;
}

/* The library goes on from a continuation to the one that it was entered from. */
JNIEXPORT void JVM_SetStackWalkContinuation(JNIEnv *env, jobject walker, jlong anchor, jobjectArray frames,
                                            jobject continuation) {
    ENTER_VM(env);
    move_to_continuation(thread, (Cursor *)anchor, jni_object(continuation));
}

JNIEXPORT void JVM_InitStackTraceElement(JNIEnv *env, jobject element, jobject frame_info) {
    ENTER_VM(env);
    const Object *info = jni_object(frame_info);
    const Method *method = release->frame_method(info);
    int32_t bytecode_index = FIELD_AT(int32_t, info, library_fields.frame_info_bytecode_index);
    (void)trace_element_fill(thread, jni_object(element), trace_frame(method, bytecode_index));
}
