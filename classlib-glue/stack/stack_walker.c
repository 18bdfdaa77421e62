/* StackWalker. JVM_CallStackWalk fills a first batch of frames and calls back into Java, which fetches more
 * through an anchor: the address of the Cursor in that call's C frame. The library forgets the anchor when
 * the call returns, and lets no other thread use it. */
#include "classlib-glue/invoke/member_name.h"
#include "classlib-glue/library.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/live_frame.h"
#include "vm/code/frame.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/object/exception.h"

#include <stdlib.h>

/* StackStreamFactory's modes. */
enum { MODE_CLASSES_ONLY = 0x2, MODE_CALLER_CLASS = 0x4, MODE_SHOW_HIDDEN = 0x20, MODE_LIVE_FRAMES = 0x100 };

typedef struct Cursor {
    FrameWalk walk;
    bool has_frame; /* The walk is at a frame that has not been handed out. */
} Cursor;

static void advance(Cursor *cursor) {
    cursor->has_frame = frame_walk_next(&cursor->walk);
}

static bool is_walker_class(const Class *class) {
    const Class *abstract_walker = library_class_if_loaded(LIB_ABSTRACT_STACK_WALKER);
    return class == library_class_if_loaded(LIB_STACK_WALKER) || class == abstract_walker ||
           class->super == abstract_walker;
}

static void fill_frame_info(Object *info, const FrameWalk *walk) {
    member_name_set_method(field_load(info, library_fields.frame_info_member_name), walk->method);
    FIELD_AT(int32_t, info, library_fields.frame_info_bytecode_index) =
        walk->bytecode_index < 0 ? 0 : walk->bytecode_index;
}

/* Returns the index after the last frame that it stored. May throw. */
static int32_t fill_batch(Thread *thread, Cursor *cursor, int64_t mode, int32_t count, int32_t start,
                          Array *frames) {
    bool shows_hidden = mode & MODE_SHOW_HIDDEN && !(mode & MODE_CALLER_CLASS);
    int32_t end = start;
    for (; cursor->has_frame && end - start < count && end < frames->length; advance(cursor)) {
        const Method *method = cursor->walk.method;
        if (!shows_hidden && method_is_hidden(method))
            continue;
        if (mode & MODE_CLASSES_ONLY)
            element_store(frames, end++, method->holder->mirror);
        else
            fill_frame_info(element_load(frames, end++), &cursor->walk);
        if (mode & MODE_LIVE_FRAMES && !live_frame_fill(thread, element_load(frames, end - 1), &cursor->walk))
            break;
    }
    return end;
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

JNIEXPORT jobject JVM_CallStackWalk(JNIEnv *env, jobject walker, jlong mode, jint skip_count, jint batch_size,
                                    jint start, jobjectArray frames) {
    ENTER_VM(env);
    Cursor cursor = {.walk = frame_walk(thread)};
    advance(&cursor);
    while (cursor.has_frame && is_walker_class(cursor.walk.method->holder))
        advance(&cursor);
    for (int i = 0; i < skip_count && cursor.has_frame; i++)
        advance(&cursor);
    if (mode & MODE_CALLER_CLASS && cursor.has_frame && !check_asker(thread, cursor.walk.method))
        return NULL;

    int32_t end = fill_batch(thread, &cursor, mode, batch_size, start, (Array *)jni_object(frames));
    if (thread->exception)
        return NULL;
    Method *consume = class_declared_method(library_class_if_loaded(LIB_ABSTRACT_STACK_WALKER),
                                            SYMBOL("doStackWalk"), SYMBOL("(JIIII)Ljava/lang/Object;"));
    Value arguments[] = {object_value(jni_object(walker)),
                         long_value((intptr_t)&cursor),
                         int_value(skip_count),
                         int_value(batch_size),
                         int_value(start),
                         int_value(end)};
    Value result = call_method(thread, consume, arguments);
    return thread->exception ? NULL : jni_local(thread, value_object(result));
}

JNIEXPORT jint JVM_MoreStackWalk(JNIEnv *env, jobject walker, jlong mode, jlong anchor, jint batch_size,
                                 jint start, jobjectArray frames) {
    ENTER_VM(env);
    return fill_batch(thread, (Cursor *)anchor, mode, batch_size, start, (Array *)jni_object(frames));
}

JNIEXPORT void JVM_InitStackTraceElement(JNIEnv *env, jobject element, jobject frame_info) {
    ENTER_VM(env);
    const Object *info = jni_object(frame_info);
    const Method *method = member_name_method(field_load(info, library_fields.frame_info_member_name));
    int32_t bytecode_index = FIELD_AT(int32_t, info, library_fields.frame_info_bytecode_index);
    (void)trace_element_fill(thread, jni_object(element), trace_frame(method, bytecode_index));
}
