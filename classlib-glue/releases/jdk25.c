/* JDK 25, and the natives that came with it, other than those of virtual threads and foreign functions. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/invoke/member_name.h"
#include "classlib-glue/library.h"
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/stack_walker.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/thread/park.h"

/* The library warns of a module that may not use native code, and names the method. */
static Value find_native_by_class(Thread *thread, const Method *method, Object *symbol) {
    const Object *name = string_intern_symbol(thread, method->info->name);
    if (!name)
        return VOID_VALUE;
    return call_named(thread, known_classes[KNOWN_CLASS_LOADER], "findNative",
                      "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
                      (Value[]){object_value(method->holder->loader->object),
                                object_value(method->holder->mirror), object_value(symbol),
                                object_value(name)});
}

static Method *frame_method(const Object *frame_info) {
    return FIELD_AT(Method *, field_load(frame_info, library_fields.frame_info_subject),
                    library_fields.resolved_method_target);
}

static Object *resolved_method_new(Thread *thread, const Method *method) {
    Class *class = library_class(thread, LIB_RESOLVED_METHOD_NAME);
    Object *resolved = class ? instance_new(thread, class) : NULL;
    if (resolved) {
        field_store(resolved, library_fields.resolved_method_holder, method->holder->mirror);
        FIELD_AT(const Method *, resolved, library_fields.resolved_method_target) = method;
    }
    return resolved;
}

static void fill_frame(Thread *thread, Array *frames, int32_t index, const FrameWalk *walk,
                       bool is_class_only) {
    const Method *method = walk->method;
    Object *subject = is_class_only ? method->holder->mirror : resolved_method_new(thread, method);
    Object *info = element_load(frames, index);
    field_store(info, library_fields.frame_info_subject, subject);
    int32_t *flags = &FIELD_AT(int32_t, info, library_fields.frame_info_flags);
    *flags = (*flags >> MN_REFERENCE_KIND_SHIFT << MN_REFERENCE_KIND_SHIFT) | method_modifiers(method) |
             (method->info->marks & MARK_CALLER_SENSITIVE ? MN_CALLER_SENSITIVE : 0) |
             (method_is_hidden(method) ? MN_HIDDEN_MEMBER : 0);
}

static void fill_mirror(const Class *class) {
    FIELD_AT(uint16_t, class->mirror, library_fields.mirror_declared_modifiers) =
        (uint16_t)class_modifiers(class);
    FIELD_AT(bool, class->mirror, library_fields.mirror_is_primitive) = class_is_primitive(class);
}

const Release jdk25 = {
    .number = 25,
    .unmounts_in_monitors = true,
    .direct_buffer_constructor = "(JJ)V",
    .find_native = find_native_by_class,
    .fill_frame = fill_frame,
    .frame_method = frame_method,
    .fill_mirror = fill_mirror,
    .offer_module_graph = offer_default_module_graph,
};

/* The library gives the size of its buffer, of which the first `start` places are its own. */
static FrameBatch batch_in_buffer(Value mode, const Value *size_start_and_frames) {
    int32_t size = size_start_and_frames[0].i, start = size_start_and_frames[1].i;
    return (FrameBatch){mode.i, (Array *)value_object(size_start_and_frames[2]), start, size - start};
}

BUILTIN(STACK_WALKER, "callStackWalk", "(II" WALKED_CONTINUATION "II[Ljava/lang/Object;)Ljava/lang/Object;",
        call_stack_walk) {
    return object_value(stack_walker_start(thread, value_object(arguments[0]), value_object(arguments[4]),
                                           arguments[2].i, batch_in_buffer(arguments[1], arguments + 5)));
}

BUILTIN(STACK_WALKER, "fetchStackFrames", "(IJIII[Ljava/lang/Object;)I", fetch_stack_frames) {
    return int_value(
        stack_walker_fetch(thread, arguments[2].j, batch_in_buffer(arguments[1], arguments + 4)));
}

/* The library turns a descriptor into a MethodType, under the frame's lock. */
JNIEXPORT void JVM_ExpandStackFrameInfo(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *info = jni_object(reference);
    const MemberInfo *member = frame_method(info)->info;
    if (store_made(thread, info, library_fields.frame_info_name,
                   string_intern_symbol(thread, member->name)) &&
        !field_load(info, library_fields.frame_info_type))
        (void)!store_made(thread, info, library_fields.frame_info_type,
                          string_intern_symbol(thread, member->descriptor));
}

JNIEXPORT void JVM_SleepNanos(JNIEnv *env, jclass thread_class, jlong nanoseconds) {
    ENTER_VM(env);
    thread_sleep(thread, nanoseconds);
}

JNIEXPORT jboolean JVM_IsStaticallyLinked(void) {
    return JNI_FALSE;
}

/* See misc/class_sharing.c. */
JNIEXPORT jint JVM_GetCDSConfigStatus(void) {
    return 0;
}

JNIEXPORT jboolean JVM_NeedsClassInitBarrierForCDS(JNIEnv *env, jclass class) {
    return JNI_FALSE;
}
