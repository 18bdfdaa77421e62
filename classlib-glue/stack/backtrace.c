/* Throwable.backtrace is an int[] that holds a Backtrace. If any of its classes can be unloaded, it is
 * instead an Object[] of that int[] and the loaders of those classes. */
#include "classlib-glue/stack/backtrace.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "vm/code/frame.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/link/redefinition.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/log/log.h"

#include <string.h>

typedef struct Backtrace {
    int32_t depth;
    uint32_t generation : 31; /* class_generation when it was taken. */
    uint32_t has_origin : 1;  /* The first frame made the throwable; that one was not hidden. */
    TraceFrame frames[];
} Backtrace;

/* The stack that was walked keeps these classes alive until the backtrace does. */
typedef struct Capture {
    TraceFrame *frames; /* Both are stb_ds arrays. */
    Object **loaders;
    uint32_t generation;
    bool has_origin;
} Capture;

enum { USUAL_DEPTH = 96 };

size_t backtrace_depth_limit(void) {
    return flags.max_stack_trace_depth > 0 ? (size_t)flags.max_stack_trace_depth : SIZE_MAX;
}

static bool is_own_method(const Method *method, const Symbol *name, const Object *throwable) {
    return method->info->name == name && object_is_instance(throwable, method->holder);
}

/* Moves to the frame that made the throwable. Returns false if there is none. */
static bool walk_to_origin(FrameWalk *walk, const Object *throwable) {
    bool has_frame = frame_walk_next(walk);
    while (has_frame && is_own_method(walk->method, SYMBOL("fillInStackTrace"), throwable))
        has_frame = frame_walk_next(walk);
    while (has_frame && is_own_method(walk->method, SYMBOL("<init>"), throwable))
        has_frame = frame_walk_next(walk);
    return has_frame;
}

static Capture capture_stack(const Thread *thread, const Object *throwable) {
    Capture capture = {0};
    arrsetcap(capture.frames, USUAL_DEPTH);
    FrameWalk walk = frame_walk(thread);
    if (!walk_to_origin(&walk, throwable))
        return capture;

    log_info(TOPIC_EXCEPTIONS, "Exception <a '%s'> made in %s.%s at bci %d",
             object_class(throwable)->name->text, class_external_name(walk.method->holder),
             walk.method->info->name->text, walk.bytecode_index);
    capture.generation = class_generation;
    capture.has_origin = !method_is_hidden(walk.method);
    size_t limit = backtrace_depth_limit();
    const Loader *last_kept = NULL;
    do {
        if (method_is_hidden(walk.method))
            continue;
        arrput(capture.frames, trace_frame(walk.method, walk.bytecode_index));
        const Loader *loader = walk.method->holder->loader;
        if (!loader->is_builtin && loader != last_kept) {
            arrput(capture.loaders, loader->object);
            last_kept = loader;
        }
    } while (arrlenu(capture.frames) < limit && frame_walk_next(&walk));
    return capture;
}

static Array *pack(Thread *thread, const Capture *capture) {
    size_t frames_size = arrlenu(capture->frames) * sizeof(TraceFrame);
    int32_t length = (int32_t)((sizeof(Backtrace) + frames_size) / sizeof(int32_t));
    Array *words = array_new_primitive(thread, TYPE_INT, length);
    if (!words)
        return NULL;
    Backtrace *backtrace = (Backtrace *)words->data;
    backtrace->depth = (int32_t)arrlen(capture->frames);
    backtrace->generation = capture->generation;
    backtrace->has_origin = capture->has_origin;
    memcpy(backtrace->frames, capture->frames, frames_size);
    if (!capture->loaders)
        return words;

    Array *holder = array_new_of(thread, known_classes[KNOWN_OBJECT], 1 + (int32_t)arrlen(capture->loaders));
    if (!holder)
        return NULL;
    element_store(holder, 0, words);
    for (int32_t i = 1; i < holder->length; i++)
        element_store(holder, i, capture->loaders[i - 1]);
    return holder;
}

void backtrace_fill(Thread *thread, Object *throwable) {
    Object *pending = exception_take(thread);
    Capture capture = capture_stack(thread, throwable);
    Array *backtrace = pack(thread, &capture);
    field_store(throwable, library_fields.throwable_backtrace, backtrace);
    FIELD_AT(int32_t, throwable, library_fields.throwable_depth) =
        backtrace ? (int32_t)arrlen(capture.frames) : 0;
    arrfree(capture.frames);
    arrfree(capture.loaders);
    thread->exception = pending;
}

static const Backtrace *backtrace_in(const Object *stored) {
    static const Backtrace empty;
    if (!stored)
        return &empty;
    if (object_class(stored)->shape == SHAPE_REFERENCE_ARRAY)
        stored = element_load((const Array *)stored, 0);
    return (const Backtrace *)((const Array *)stored)->data;
}

static const Backtrace *backtrace_of(const Object *throwable) {
    return backtrace_in(field_load(throwable, library_fields.throwable_backtrace));
}

/* Its index means something only in the bytecode that ran then. */
static TraceFrame frame_at(const Backtrace *backtrace, int32_t depth) {
    TraceFrame frame = backtrace->frames[depth];
    return trace_frame(method_as_of(trace_frame_method(frame), backtrace->generation), frame.bytecode_index);
}

bool backtrace_origin(const Object *throwable, Method **method, int *bytecode_index) {
    const Backtrace *backtrace = backtrace_of(throwable);
    if (!backtrace->has_origin)
        return false;
    *method = trace_frame_method(frame_at(backtrace, 0));
    *bytecode_index = backtrace->frames[0].bytecode_index;
    return true;
}

void backtrace_print(const Object *throwable, FILE *out) {
    const Backtrace *backtrace = backtrace_of(throwable);
    for (int32_t i = 0; i < backtrace->depth; i++)
        trace_frame_print(frame_at(backtrace, i), out);
}

BUILTIN("java/lang/Throwable", "fillInStackTrace", "(I)Ljava/lang/Throwable;", throwable_fill_in) {
    backtrace_fill(thread, value_object(arguments[0]));
    return arguments[0];
}

JNIEXPORT void JVM_FillInStackTrace(JNIEnv *env, jobject throwable) {
    ENTER_VM(env);
    backtrace_fill(thread, jni_object(throwable));
}

void backtrace_fill_elements(Thread *thread, const Object *stored, const Array *array) {
    const Backtrace *backtrace = backtrace_in(stored);
    if (array->length != backtrace->depth) {
        throw_plain(thread, EXC_INDEX);
        return;
    }
    for (int32_t i = 0; i < array->length; i++) {
        if (!trace_element_fill(thread, element_load(array, i), frame_at(backtrace, i)))
            return;
    }
}
