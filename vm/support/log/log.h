/* The VM's log, which -Xlog and the command VM.log direct (settings.h).
 *
 *     log_info(TOPIC_CLASS_LOAD, "%s source: %s", name, source);
 *
 * A message that no output wants costs a load and a branch, and its arguments are not evaluated. A message
 * is one line, whatever its arguments hold. Any thread may log, in any state; none stops at a safepoint. */
#pragma once

#include "vm/support/basics.h"

#include <stdatomic.h>

/*    id               tags               help */
#define LOG_TOPICS(X)                                                                    \
    X(CLASS_ARCHIVE,   "cds",             "Whether the class archive is used or written") \
    X(ARCHIVE,         "cds,heap",        "Whether the boot archive is used or written") \
    X(CLASS_LOAD,      "class,load",      "Each class that is loaded, with its source")  \
    X(CLASS_UNLOAD,    "class,unload",    "Each class that is unloaded")                 \
    X(EXCEPTIONS,      "exceptions",      "Each exception that is made, and where")      \
    X(GC,              "gc",              "Each pause of the collector")                 \
    X(GC_CPU,          "gc,cpu",          "The process's processor time in that pause")  \
    X(GC_HEAP,         "gc,heap",         "The generations before and after it")         \
    X(GC_INIT,         "gc,init",         "The machine and the heap's limits")           \
    X(GC_METASPACE,    "gc,metaspace",    "Class metadata before and after a pause")     \
    X(GC_START,        "gc,start",        "The start of each pause")                     \
    X(JIT_COMPILATION, "jit,compilation", "Each compile")                                \
    X(JNI_RESOLVE,     "jni,resolve",     "Each native method that is linked (debug)")   \
    X(LOGGING,         "logging",         "The log's own errors, and settings (debug)")  \
    X(MODULE_LOAD,     "module,load",     "Each module that is defined")                 \
    X(MODULE_UNLOAD,   "module,unload",   "Each module that is unloaded")                \
    X(CONTAINER,       "os,container",    "The container's limits")                      \
    X(THREAD,          "os,thread",       "Each virtual thread that cannot start")       \
    X(SAFEPOINT,       "safepoint",       "Each stop of the world, and what it took")

#define AS_TOPIC(id, tags, help) TOPIC_##id,
typedef enum LogTopic { LOG_TOPICS(AS_TOPIC) TOPIC_COUNT } LogTopic;
#undef AS_TOPIC

/* An output that takes a level also takes those before it. */
typedef enum __attribute__((packed)) LogLevel {
    LEVEL_OFF,
    LEVEL_ERROR,
    LEVEL_WARNING,
    LEVEL_INFO,
    LEVEL_DEBUG,
    LEVEL_TRACE,
    LEVEL_COUNT,
} LogLevel;

/* For each topic, the last level that any output takes. */
extern __attribute__((visibility("hidden"))) _Atomic LogLevel log_levels[TOPIC_COUNT];

static inline bool log_is_on(LogTopic topic, LogLevel level) {
    return UNLIKELY(level <= atomic_load_explicit(&log_levels[topic], memory_order_relaxed));
}

__attribute__((cold)) void log_write(LogTopic topic, LogLevel level, const char *format, ...)
    PRINTF_LIKE(3, 4);

#define log_at(topic, level, ...) (log_is_on(topic, level) ? log_write(topic, level, __VA_ARGS__) : (void)0)
#define log_error(topic, ...) log_at(topic, LEVEL_ERROR, __VA_ARGS__)
#define log_info(topic, ...) log_at(topic, LEVEL_INFO, __VA_ARGS__)
#define log_debug(topic, ...) log_at(topic, LEVEL_DEBUG, __VA_ARGS__)
