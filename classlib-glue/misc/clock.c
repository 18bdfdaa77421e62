/* The clocks. */
#include "vm/support/clock.h"
#include "classlib-glue/builtin.h"
#include "classlib-glue/routines/routines.h"

#include <jni.h>

JNIEXPORT jlong JVM_NanoTime(JNIEnv *env, jclass system) {
    return monotonic_nanoseconds();
}

JNIEXPORT jlong JVM_CurrentTimeMillis(JNIEnv *env, jclass system) {
    return epoch_milliseconds();
}

/* The nanoseconds from `seconds` after the epoch until now, or -1 if that is 2^32 seconds or more away. */
JNIEXPORT jlong JVM_GetNanoTimeAdjustment(JNIEnv *env, jclass vm, jlong seconds) {
    const int64_t too_far = INT64_C(1) << 32;
    int64_t now = clock_nanoseconds(CLOCK_REALTIME);
    int64_t distance = now / NANOSECONDS_PER_SECOND - seconds;
    if (distance >= too_far || distance <= -too_far)
        return -1;
    return distance * NANOSECONDS_PER_SECOND + now % NANOSECONDS_PER_SECOND;
}

BUILTIN("java/lang/System", "nanoTime", "()J", nano_time) {
    return long_value(JVM_NanoTime(NULL, NULL));
}

BUILTIN("java/lang/System", "currentTimeMillis", "()J", current_time_millis) {
    return long_value(JVM_CurrentTimeMillis(NULL, NULL));
}

BUILTIN("jdk/internal/misc/VM", "getNanoTimeAdjustment", "(J)J", nano_time_adjustment) {
    return long_value(JVM_GetNanoTimeAdjustment(NULL, NULL, arguments[0].j));
}

/* Perf's counter runs from the start of the VM. */
static int64_t start_time;

__attribute__((constructor)) static void note_start_time(void) {
    start_time = monotonic_nanoseconds();
}

BUILTIN("jdk/internal/perf/Perf", "highResCounter", "()J", high_res_counter) {
    return long_value(monotonic_nanoseconds() - start_time);
}

BUILTIN("jdk/internal/perf/Perf", "highResFrequency", "()J", high_res_frequency) {
    return long_value(NANOSECONDS_PER_SECOND);
}

/* As writers, they keep their places among the program's other effects. */
ROUTINE(ROUTINE_WRITES, "java/lang/System", "nanoTime", "()J", read_nano_time, void) {
    return JVM_NanoTime(NULL, NULL);
}

ROUTINE(ROUTINE_WRITES, "java/lang/System", "currentTimeMillis", "()J", read_time_millis, void) {
    return JVM_CurrentTimeMillis(NULL, NULL);
}

ROUTINE(ROUTINE_WRITES, "jdk/internal/misc/VM", "getNanoTimeAdjustment", "(J)J", read_adjustment,
        int64_t seconds) {
    return JVM_GetNanoTimeAdjustment(NULL, NULL, seconds);
}
