#include "classlib-glue/stack/callers.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/library.h"
#include "vm/classlib_hooks.h"
#include "vm/code/frame.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"

bool only_passes_call_on(const Method *method) {
    if (method->info->marks & MARK_LAMBDA_FORM)
        return true;
    const Class *holder = method->holder;
    if (holder == library_class_if_loaded(LIB_METHOD))
        return method->info->name == SYMBOL("invoke");
    const Class *accessor = library_class_if_loaded(LIB_METHOD_ACCESSOR);
    return accessor && class_is_subtype(holder, accessor);
}

/* Frame 0 is getCallerClass itself, and frame 1 the method that wants to know. */
static Object *caller_mirror(Thread *thread) {
    FrameWalk walk = frame_walk(thread);
    for (int depth = 0; frame_walk_next(&walk); depth++) {
        if (depth == 1 && !(walk.method->info->marks & MARK_CALLER_SENSITIVE)) {
            throw_new(thread, EXC_INTERNAL, "CallerSensitive annotation expected at frame 1");
            return NULL;
        }
        if (depth > 1 && !only_passes_call_on(walk.method))
            return walk.method->holder->mirror;
    }
    return NULL;
}

BUILTIN("jdk/internal/reflect/Reflection", "getCallerClass", "()Ljava/lang/Class;", get_caller_class) {
    return object_value(caller_mirror(thread));
}

JNIEXPORT jclass JVM_GetCallerClass(JNIEnv *env) {
    ENTER_VM(env);
    return jni_local(thread, caller_mirror(thread));
}

/* Counts the classes, and stores them too if `mirrors` is given. */
static int32_t list_class_context(const Thread *thread, Array *mirrors) {
    int32_t count = 0;
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        if (method_is_native(walk.method) || only_passes_call_on(walk.method))
            continue;
        if (mirrors)
            element_store(mirrors, count, walk.method->holder->mirror);
        count++;
    }
    return count;
}

JNIEXPORT jobjectArray JVM_GetClassContext(JNIEnv *env) {
    ENTER_VM(env);
    Array *mirrors = array_new_of(thread, known_classes[KNOWN_CLASS], list_class_context(thread, NULL));
    if (mirrors)
        list_class_context(thread, mirrors);
    return jni_local(thread, mirrors);
}

JNIEXPORT jobject JVM_LatestUserDefinedLoader(JNIEnv *env) {
    ENTER_VM(env);
    for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) {
        const Class *holder = walk.method->holder;
        if (!holder->loader->is_privileged && !classlib_hooks.is_reflection_accessor(holder))
            return jni_local(thread, holder->loader->object);
    }
    return NULL;
}
