/* The table of functions through which libmanagement and libmanagement_ext reach the VM. The JDK installs
 * no header for it. The order of the members, the layouts and the numbers are fixed by those libraries. */
#pragma once

#include <jni.h>

enum { JMM_VERSION_FIRST = 0x20010000, JMM_VERSION_JDK_17 = 0x20030000, JMM_VERSION_JDK_21 = 0x20040000 };

/* The bits of the word that get_optional_support fills in. */
enum {
    SUPPORTS_MEMORY_THRESHOLDS = 1 << 0,
    SUPPORTS_COMPILATION_TIME = 1 << 1,
    SUPPORTS_CONTENTION_TIME = 1 << 2,
    SUPPORTS_OWN_CPU_TIME = 1 << 3,
    SUPPORTS_OTHERS_CPU_TIME = 1 << 4,
    SUPPORTS_HELD_MONITORS = 1 << 5,
    SUPPORTS_HELD_SYNCHRONIZERS = 1 << 6,
    SUPPORTS_ALLOCATED_BYTES = 1 << 7,
    SUPPORTS_DIAGNOSTIC_COMMANDS = 1 << 8,
};

typedef enum Counter {
    COUNTER_CLASSES_LOADED = 1,
    COUNTER_CLASSES_UNLOADED,
    COUNTER_THREADS_STARTED,
    COUNTER_THREADS_LIVE,
    COUNTER_THREADS_PEAK,
    COUNTER_THREADS_DAEMON,
    COUNTER_START_TIME,
    COUNTER_COMPILE_TIME,
    COUNTER_COLLECTION_TIME,
    COUNTER_COLLECTIONS,
    COUNTER_UPTIME,
    COUNTER_FLAGS = 104,
    COUNTER_PROCESS_ID = 201,
    COUNTER_COLLECTION_EXTRAS = 401,
} Counter;

typedef enum Switch {
    SWITCH_VERBOSE_GC = 21,
    SWITCH_VERBOSE_CLASS,
    SWITCH_CONTENTION_TIME,
    SWITCH_CPU_TIME,
    SWITCH_ALLOCATED_BYTES,
} Switch;

typedef enum Statistic {
    STATISTIC_PEAK_THREADS = 801,
    STATISTIC_CONTENTION_TIME = 803,
    STATISTIC_PEAK_POOL_USAGE = 805,
} Statistic;

typedef enum ThresholdLevel {
    THRESHOLD_USAGE_HIGH = 901,
    THRESHOLD_USAGE_LOW,
    THRESHOLD_COLLECTION_HIGH,
    THRESHOLD_COLLECTION_LOW,
} ThresholdLevel;

/* Added to a ThreadStatus. */
enum { STATE_SUSPENDED = 0x100000, STATE_IN_NATIVE = 0x400000 };

typedef struct FlagReport {
    jstring name;
    jvalue value;
    enum { REPORT_BOOLEAN = 1, REPORT_STRING, REPORT_LONG, REPORT_DOUBLE } type;
    enum {
        ORIGIN_DEFAULT = 1,
        ORIGIN_COMMAND_LINE,
        ORIGIN_BEAN,
        ORIGIN_ENVIRONMENT,
        ORIGIN_ERGONOMIC = 6,
        ORIGIN_TOOL,
    } origin;
    unsigned is_writable : 1, is_external : 1;
    void *unused[2];
} FlagReport;

typedef struct ExtraDescription {
    const char *name;
    char type; /* A descriptor's letter. */
    const char *help;
} ExtraDescription;

/* The caller supplies the three arrays. */
typedef struct CollectionReport {
    jlong number, start_milliseconds, end_milliseconds;
    jobjectArray usage_before, usage_after;
    jint extra_capacity;
    jvalue *extras;
    jint extra_count;
} CollectionReport;

typedef struct CommandReport {
    const char *name, *help, *impact;
    const char *permission_class, *permission_name, *permission_action;
    jint parameter_count;
    jboolean is_enabled;
} CommandReport;

typedef struct ParameterReport {
    const char *name, *help, *type, *default_value;
    jboolean is_required, is_option, is_repeatable;
    jint position; /* -1 for an option. */
} ParameterReport;

/* A thread's id of 0 stands for the calling thread. An UNUSED slot is one that no library calls. An
 * INSERTED slot came with JDK 21, for a function that 17 has further down.
 *    result        name                    parameters after the JNIEnv */
#define JMM_FUNCTIONS(X, UNUSED, INSERTED)                                                                   \
    UNUSED(0)                                                                                                \
    UNUSED(1)                                                                                                \
    X(jint,         get_version)                                                                             \
    X(jint,         get_optional_support,   unsigned *support)                                               \
    X(jint,         get_thread_infos,       jlongArray ids, jint depth, jobjectArray infos)                  \
    X(jobjectArray, get_pools,              jobject manager)                                                 \
    X(jobjectArray, get_managers,           jobject pool)                                                    \
    X(jobject,      get_pool_usage,         jobject pool)                                                    \
    X(jobject,      get_pool_peak,          jobject pool)                                                    \
    INSERTED(get_all_allocated_bytes)                                                                        \
    X(jlong,        get_allocated_bytes,    jlong id)                                                        \
    X(void,         get_allocated_bytes_of, jlongArray ids, jlongArray results)                              \
    X(jobject,      get_memory_usage,       jboolean is_heap)                                                \
    X(jlong,        get_counter,            jobject manager, Counter counter)                                \
    X(jboolean,     get_switch,             Switch which)                                                    \
    X(jboolean,     set_switch,             Switch which, jboolean is_on)                                    \
    UNUSED(15)                                                                                               \
    X(jobjectArray, find_monitor_deadlocks)                                                                  \
    UNUSED(17)                                                                                               \
    X(jobjectArray, get_flag_names)                                                                          \
    X(jint,         get_flags,              jobjectArray names, FlagReport *reports, jint capacity)          \
    X(jint,         get_vm_thread_times,    jobjectArray names, jlongArray times)                            \
    X(jboolean,     reset_statistic,        jvalue subject, Statistic statistic)                             \
    X(void,         set_pool_sensor,        jobject pool, ThresholdLevel level, jobject sensor)              \
    X(jlong,        set_pool_threshold,     jobject pool, ThresholdLevel level, jlong bytes)                 \
    X(jobject,      get_collected_usage,    jobject pool)                                                    \
    X(jint,         describe_extras,        jobject manager, ExtraDescription *extras, jint capacity)        \
    X(void,         get_last_collection,    jobject manager, CollectionReport *report)                       \
    X(jlong,        get_cpu_time,           jlong id, jboolean with_system)                                  \
    X(void,         get_cpu_time_of,        jlongArray ids, jlongArray results, jboolean with_system)        \
    X(jint,         dump_heap,              jstring path, jboolean only_live)                                \
    X(jobjectArray, find_deadlocks,         jboolean only_monitors)                                          \
    X(void,         set_flag,               jstring name, jvalue value)                                      \
    X(jlong,        get_all_allocated_bytes)                                                                 \
    X(jobjectArray, dump_threads,           jlongArray ids, jboolean monitors, jboolean synchronizers,       \
                                            jint depth)                                                      \
    X(void,         set_notifying,          jobject manager, jboolean is_on)                                 \
    X(jobjectArray, get_command_names)                                                                       \
    X(void,         describe_commands,      jobjectArray names, CommandReport *reports)                      \
    X(void,         describe_parameters,    jstring name, ParameterReport *reports, jint count)              \
    X(jstring,      run_command,            jstring line)                                                    \
    X(void,         watch_commands,         jboolean is_on)

#define AS_DECLARATION(Result, name, ...) Result jmm_##name(JNIEnv *env __VA_OPT__(,) __VA_ARGS__);
#define AS_NOTHING(slot)
JMM_FUNCTIONS(AS_DECLARATION, AS_NOTHING, AS_NOTHING)
#undef AS_DECLARATION
#undef AS_NOTHING
