/* JDK 21, and the natives that came with it, other than those of virtual threads and foreign functions. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/native/native_library.h"
#include "classlib-glue/releases/release.h"
#include "classlib-glue/stack/backtrace.h"
#include "classlib-glue/stack/stack_walker.h"
#include "vm/jni/entry.h"
#include "vm/support/cgroup.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/park.h"

#include <limits.h>

const Release jdk21 = {
    .number = 21,
    .direct_buffer_constructor = "(JJ)V",
    .find_native = find_native_by_loader,
    .fill_frame = fill_frame_with_member_name,
    .frame_method = frame_member_name_method,
};

BUILTIN("java/lang/Thread", "sleep0", "(J)V", sleep_nanoseconds) {
    thread_sleep(thread, arguments[0].j);
    return VOID_VALUE;
}

BUILTIN(STACK_WALKER, "callStackWalk", "(JI" WALKED_CONTINUATION "II[Ljava/lang/Object;)Ljava/lang/Object;",
        call_stack_walk) {
    FrameBatch batch = {arguments[1].j, (Array *)value_object(arguments[7]), arguments[6].i, arguments[5].i};
    return object_value(stack_walker_start(thread, value_object(arguments[0]), value_object(arguments[4]),
                                           arguments[2].i, batch));
}

BUILTIN("java/lang/StackTraceElement", "initStackTraceElements",
        "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V", init_stack_trace_elements) {
    backtrace_fill_elements(thread, value_object(arguments[1]), (Array *)value_object(arguments[0]));
    return VOID_VALUE;
}

/* The library takes each thread's id from here. It keeps the lowest for the main thread. */
JNIEXPORT jlong JVM_GetNextThreadIdOffset(JNIEnv *env, jclass thread_class) {
    static int64_t next_id = 4;
    return (intptr_t)&next_id;
}

JNIEXPORT jint JVM_GetClassFileVersion(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    const ClassFile *file = jni_class(class)->file;
    return file ? file->minor_version << 16 | file->major_version : newest_class_file_version();
}

JNIEXPORT jboolean JVM_IsPreviewEnabled(void) {
    return flags.enable_preview;
}

JNIEXPORT jboolean JVM_IsFinalizationEnabled(JNIEnv *env) {
    return flags.use_finalization;
}

/* Only a flight recorder would want to know. */
JNIEXPORT void JVM_ReportFinalizationComplete(JNIEnv *env, jobject finalized) {}

JNIEXPORT jboolean JVM_IsContainerized(void) {
    CgroupLimits limits = cgroup_limits();
    return limits.memory != LONG_MAX || limits.processors != LONG_MAX;
}

JNIEXPORT void *JVM_LoadZipLibrary(void) {
    return native_library_open("zip");
}
