/* Telling the beans of collections: GcInfo, notifications and the pools' thresholds.
 * A daemon thread, started by the first listener or threshold, follows the history of collections. */
#include "classlib-glue/boot/boot.h"
#include "classlib-glue/library.h"
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/memory_beans.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"

/* The library demands at least one figure beyond those of every GcInfo. */
static const ExtraDescription marked_bytes_extra = {"MarkedBytes", 'J',
                                                    "Bytes that the collection found alive"};

typedef struct Threshold {
    _Atomic int64_t bytes; /* 0 for none. */
    Handle *_Atomic sensor;
    bool is_exceeded;
} Threshold;

static Threshold usage_thresholds[POOL_COUNT];
static Threshold collection_threshold; /* Only the heap has one. */
static atomic_bool is_notifying[COLLECTION_KIND_COUNT];
static atomic_bool notifier_is_started;
static uint32_t history_position;

jint jmm_describe_extras(JNIEnv *env, jobject manager, ExtraDescription *extras, jint capacity) {
    if (capacity > 0)
        extras[0] = marked_bytes_extra;
    return 1;
}

/* A report with the number 0 says that there has been no such collection. */
void jmm_get_last_collection(JNIEnv *env, jobject bean, CollectionReport *report) {
    ENTER_VM(env);
    const MemoryManager *manager = memory_manager_of(thread, jni_object(bean));
    CollectionRecord record = manager ? history_last(manager->kind) : (CollectionRecord){0};
    bool is_filled = record.number > 0 &&
                     fill_pool_usages(thread, (Array *)jni_object(report->usage_before), record.before) &&
                     fill_pool_usages(thread, (Array *)jni_object(report->usage_after), record.after);
    report->number = is_filled ? (jlong)record.number : 0;
    report->start_milliseconds = uptime_milliseconds(record.start);
    report->end_milliseconds = uptime_milliseconds(record.end);
    report->extra_count = report->extra_capacity > 0;
    if (report->extra_count > 0)
        report->extras[0].j = (jlong)record.marked_bytes;
}

static Array *pool_usages(Thread *thread, HeapUsage heap) {
    Class *class = library_class(thread, LIB_MEMORY_USAGE);
    Array *usages = class ? array_new_of(thread, class, (int32_t)memory_pool_count()) : NULL;
    return usages && fill_pool_usages(thread, usages, heap) ? usages : NULL;
}

static Array *extra_values(Thread *thread, const CollectionRecord *record) {
    Class *class = library_class(thread, LIB_LONG);
    Object *marked = class ? instance_construct(thread, class, "(J)V",
                                                (Value[]){long_value((int64_t)record->marked_bytes)})
                           : NULL;
    Array *values = marked ? array_new_of(thread, known_classes[KNOWN_OBJECT], 1) : NULL;
    if (values)
        element_store(values, 0, marked);
    return values;
}

static Object *collection_info(Thread *thread, Object *bean, const CollectionRecord *record) {
    Value builder =
        call_named(thread, object_class(bean), "getGcInfoBuilder",
                   "()Lcom/sun/management/internal/GcInfoBuilder;", (Value[]){object_value(bean)});
    Array *before = thread->exception ? NULL : pool_usages(thread, record->before);
    Array *after = before ? pool_usages(thread, record->after) : NULL;
    Array *extras = after ? extra_values(thread, record) : NULL;
    Class *class = extras ? library_class(thread, LIB_COLLECTION_INFO) : NULL;
    if (!class)
        return NULL;
    return instance_construct(
        thread, class,
        "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
        "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
        (Value[]){builder, long_value((int64_t)record->number),
                  long_value(uptime_milliseconds(record->start)),
                  long_value(uptime_milliseconds(record->end)), object_value(before), object_value(after),
                  object_value(extras)});
}

static void notify_listeners(Thread *thread, const CollectionRecord *record) {
    const MemoryManager *collector = memory_collector(record->kind);
    Object *bean = collector->bean->object;
    Object *info = collection_info(thread, bean, record);
    Object *name = info ? string_from_text(thread, collector->name) : NULL;
    Object *action = name ? string_from_text(thread, record->kind == COLLECTION_MINOR ? "end of minor GC"
                                                                                      : "end of major GC")
                          : NULL;
    Object *cause = action ? string_from_text(thread, record->cause) : NULL;
    if (!cause)
        return;
    int64_t time = boot_start().epoch_milliseconds + uptime_milliseconds(record->end);
    call_named(thread, object_class(bean), "createGCNotification",
               "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
               (Value[]){object_value(bean), long_value(time), object_value(name), object_value(action),
                         object_value(cause), object_value(info)});
}

/* The usage threshold fires when it is crossed, and the collection threshold whenever it is exceeded. */
static void check_threshold(Thread *thread, Threshold *threshold, PoolUsage usage) {
    int64_t bytes = threshold->bytes;
    bool was_exceeded = threshold->is_exceeded;
    threshold->is_exceeded = bytes > 0 && usage.used >= bytes && threshold->sensor;
    if (threshold->is_exceeded && (!was_exceeded || threshold == &collection_threshold)) {
        Object *sensor = threshold->sensor->object, *usage_object = pool_usage_object(thread, usage);
        if (usage_object)
            call_named(thread, object_class(sensor), "trigger", "(ILjava/lang/management/MemoryUsage;)V",
                       (Value[]){object_value(sensor), int_value(1), object_value(usage_object)});
    } else if (was_exceeded && !threshold->is_exceeded) {
        Object *sensor = threshold->sensor->object;
        call_named(thread, object_class(sensor), "clear", "()V", (Value[]){object_value(sensor)});
    }
    exception_take(thread);
}

/* A listener's exception has nowhere to go, and must not silence the later collections. */
static void follow_collections(Thread *thread) {
    for (;;) {
        CollectionRecord record = history_await_next(thread, &history_position);
        if (is_notifying[record.kind])
            notify_listeners(thread, &record);
        exception_take(thread);
        /* The heap is fullest just before a collection. */
        check_threshold(thread, &usage_thresholds[POOL_HEAP], pool_usage_of_heap(record.before));
        check_threshold(thread, &usage_thresholds[POOL_HEAP], pool_usage_of_heap(record.after));
        check_threshold(thread, &collection_threshold, pool_usage_of_heap(record.after));
        for (PoolId id = POOL_HEAP + 1; id < POOL_COUNT; id++)
            check_threshold(thread, &usage_thresholds[id], pool_usage(id));
    }
}

static void start_notifier(Thread *thread) {
    if (atomic_exchange(&notifier_is_started, true))
        return;
    history_position = history_length();
    if (!java_thread_start_service(thread, "Notification Thread", follow_collections))
        notifier_is_started = false;
}

void jmm_set_notifying(JNIEnv *env, jobject bean, jboolean is_on) {
    ENTER_VM(env);
    const MemoryManager *manager = memory_manager_of(thread, jni_object(bean));
    if (!manager)
        return;
    is_notifying[manager->kind] = is_on;
    start_notifier(thread);
}

/* The bean sets a threshold's high and low level to the same value. NULL with an exception pending if it is
 * no pool's. */
static Threshold *threshold_at(Thread *thread, jobject bean, ThresholdLevel level) {
    const MemoryPool *pool = memory_pool_of(thread, jni_object(bean));
    if (!pool)
        return NULL;
    return level <= THRESHOLD_USAGE_LOW ? &usage_thresholds[memory_pool_id(pool)] : &collection_threshold;
}

void jmm_set_pool_sensor(JNIEnv *env, jobject pool, ThresholdLevel level, jobject sensor) {
    ENTER_VM(env);
    Threshold *threshold = threshold_at(thread, pool, level);
    if (!threshold)
        return;
    threshold->sensor = handle_new(jni_object(sensor));
    start_notifier(thread);
}

jlong jmm_set_pool_threshold(JNIEnv *env, jobject pool, ThresholdLevel level, jlong bytes) {
    ENTER_VM(env);
    Threshold *threshold = threshold_at(thread, pool, level);
    return threshold ? atomic_exchange(&threshold->bytes, bytes) : -1;
}
