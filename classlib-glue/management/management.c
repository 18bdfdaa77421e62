/* The management interface's table, and the figures and switches of the VM as a whole. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/live_flags.h"
#include "classlib-glue/management/memory_beans.h"
#include "vm/compiler_hooks.h"
#include "vm/jni/entry.h"
#include "vm/link/class_log.h"
#include "vm/object/exception.h"
#include "vm/support/clock.h"
#include "vm/support/flags.h"
#include "vm/support/jdk_release.h"
#include "vm/support/log/outputs.h"
#include "vm/support/log/settings.h"

#include <unistd.h>

/* Times and allocations are always counted. The library consults these before it asks for them. */
static bool reports_cpu_time = true, reports_allocated_bytes = true;

#define AS_FUNCTION(Result, name, ...) (void *)jmm_##name,
#define AS_NULL(slot) NULL,
#define AS_NOTHING(name)
#define AS_INSERTED(name) (void *)jmm_##name,
static void *const functions_of_17[] = {JMM_FUNCTIONS(AS_FUNCTION, AS_NULL, AS_NOTHING)};
static void *const functions_of_21[] = {JMM_FUNCTIONS(AS_FUNCTION, AS_NULL, AS_INSERTED)};

JNIEXPORT const void *JNICALL JVM_GetManagement(jint version) {
    if (version == JMM_VERSION_JDK_21)
        return functions_of_21;
    return version >= JMM_VERSION_FIRST && version <= JMM_VERSION_JDK_17 ? functions_of_17 : NULL;
}

jint jmm_get_version(JNIEnv *env) {
    return jdk_release >= 21 ? JMM_VERSION_JDK_21 : JMM_VERSION_JDK_17;
}

jint jmm_get_optional_support(JNIEnv *env, unsigned *support) {
    *support = SUPPORTS_MEMORY_THRESHOLDS | SUPPORTS_OWN_CPU_TIME | SUPPORTS_OTHERS_CPU_TIME |
               SUPPORTS_HELD_MONITORS | SUPPORTS_HELD_SYNCHRONIZERS | SUPPORTS_ALLOCATED_BYTES |
               SUPPORTS_CONTENTION_TIME | SUPPORTS_DIAGNOSTIC_COMMANDS |
               (compiler_hooks ? SUPPORTS_COMPILATION_TIME : 0);
    return JNI_OK;
}

static void refuse(Thread *thread, const char *feature) {
    throw_new(thread, EXC_UNSUPPORTED_OPERATION, "Lungo does not support %s", feature);
}

static jlong collector_counter(Thread *thread, jobject bean, Counter counter) {
    const MemoryManager *manager = memory_manager_of(thread, jni_object(bean));
    if (!manager)
        return -1;
    CollectionTotals totals = heap_collection_totals(manager->kind);
    return (jlong)(counter == COUNTER_COLLECTIONS ? totals.count
                                                  : totals.nanoseconds / NANOSECONDS_PER_MILLISECOND);
}

jlong jmm_get_counter(JNIEnv *env, jobject manager, Counter counter) {
    ENTER_VM(env);
    switch (counter) {
    case COUNTER_CLASSES_LOADED: return (jlong)class_counts().loaded;
    case COUNTER_CLASSES_UNLOADED: return (jlong)class_counts().unloaded;
    case COUNTER_THREADS_STARTED: return (jlong)thread_counts().started;
    case COUNTER_THREADS_LIVE: return thread_counts().live;
    case COUNTER_THREADS_PEAK: return thread_counts().peak;
    case COUNTER_THREADS_DAEMON: return thread_counts().daemons;
    case COUNTER_START_TIME: return boot_start().epoch_milliseconds;
    case COUNTER_UPTIME: return uptime_milliseconds(monotonic_nanoseconds());
    case COUNTER_COMPILE_TIME: return compiler_hooks ? (jlong)compiler_hooks->compile_milliseconds() : 0;
    case COUNTER_COLLECTION_TIME:
    case COUNTER_COLLECTIONS: return collector_counter(thread, manager, counter);
    case COUNTER_COLLECTION_EXTRAS: return jmm_describe_extras(env, manager, NULL, 0);
    case COUNTER_FLAGS: return (jlong)live_flag_count();
    case COUNTER_PROCESS_ID: return getpid();
    }
    refuse(thread, "the counters of HotSpot's internal beans");
    return -1;
}

static bool *switch_state(Switch which) {
    switch (which) {
    case SWITCH_CPU_TIME: return &reports_cpu_time;
    default: return &reports_allocated_bytes;
    }
}

jboolean jmm_get_switch(JNIEnv *env, Switch which) {
    if (which == SWITCH_CONTENTION_TIME)
        return waits_are_timed();
    if (which == SWITCH_VERBOSE_GC || which == SWITCH_VERBOSE_CLASS)
        return log_is_on_stdout(which == SWITCH_VERBOSE_GC ? TOPIC_GC : TOPIC_CLASS_LOAD);
    return *switch_state(which);
}

jboolean jmm_set_switch(JNIEnv *env, Switch which, jboolean is_on) {
    ENTER_VM(env);
    jboolean was_on = jmm_get_switch(env, which);
    if (which == SWITCH_CONTENTION_TIME)
        waits_set_timing(thread, is_on);
    else if (which == SWITCH_VERBOSE_GC)
        log_to_stdout(is_on ? "gc" : "gc=off");
    else if (which == SWITCH_VERBOSE_CLASS)
        log_to_stdout(is_on ? "class+load,class+unload" : "class+load=off,class+unload=off");
    else
        __atomic_store_n(switch_state(which), is_on, __ATOMIC_RELAXED);
    return was_on;
}

jboolean jmm_reset_statistic(JNIEnv *env, jvalue subject, Statistic statistic) {
    ENTER_VM(env);
    if (statistic == STATISTIC_PEAK_THREADS) {
        thread_counts_reset_peak();
    } else if (statistic == STATISTIC_CONTENTION_TIME) {
        waits_set_timing(thread, waits_are_timed());
    } else if (statistic == STATISTIC_PEAK_POOL_USAGE) {
        MemoryPool *pool = memory_pool_of(thread, jni_object(subject.l));
        if (pool)
            memory_pool_reset_peak(pool);
    } else {
        refuse(thread, "resetting that statistic");
    }
    return !thread->exception;
}

jint jmm_get_vm_thread_times(JNIEnv *env, jobjectArray names, jlongArray times) {
    ENTER_VM(env);
    refuse(thread, "timing its internal threads");
    return 0;
}
