/* What java.lang.Runtime and RMI's collector daemon ask of the heap. These entries get no JNIEnv. */
#include "classlib-glue/builtin.h"
#include "vm/heap/heap.h"
#include "vm/jni/entry.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"

static void collect_on_request(Thread *thread) {
    if (!flags.disable_explicit_gc)
        heap_collect_fully(thread);
}

JNIEXPORT void JVM_GC(void) {
    ENTER_VM(thread_env(thread_current()));
    collect_on_request(thread);
}

/* A JNI call's frames have unwritten words, where an earlier call's references would survive every request.
 */
BUILTIN("java/lang/Runtime", "gc", "()V", runtime_gc) {
    collect_on_request(thread);
    return VOID_VALUE;
}

/* In the Java state, so that no collection is changing the figures. */
static HeapUsage current_usage(void) {
    ENTER_VM(thread_env(thread_current()));
    return heap_usage();
}

JNIEXPORT jlong JVM_TotalMemory(void) {
    return (jlong)current_usage().committed;
}

JNIEXPORT jlong JVM_FreeMemory(void) {
    HeapUsage usage = current_usage();
    return (jlong)(usage.committed - usage.used);
}

JNIEXPORT jlong JVM_MaxMemory(void) {
    return (jlong)current_usage().limit;
}

/* Milliseconds since every object was last examined. */
JNIEXPORT jlong JVM_MaxObjectInspectionAge(void) {
    ENTER_VM(thread_env(thread_current()));
    return (monotonic_nanoseconds() - heap_collection_totals(COLLECTION_FULL).last_end) /
           NANOSECONDS_PER_MILLISECOND;
}
