/* The processor time and the allocations of threads. A thread that is not alive has -1 of each. */
#include "classlib-glue/management/jmm.h"
#include "classlib-glue/management/thread_lookup.h"
#include "vm/heap/heap.h"
#include "vm/jni/entry.h"
#include "vm/thread/safepoint.h"

typedef int64_t Figure(const Thread *thread);

static int64_t user_time(const Thread *thread) {
    return thread_cpu_time(thread, true);
}

static int64_t total_time(const Thread *thread) {
    return thread_cpu_time(thread, false);
}

static int64_t allocated_bytes(const Thread *thread) {
    return (int64_t)thread->carrier->allocated_bytes;
}

static void find_figures(Thread *thread, Figure *figure, const int64_t *ids, int64_t *results,
                         int32_t count) {
    thread_list_lock(thread);
    for (int32_t i = 0; i < count; i++) {
        const Thread *target = thread_by_id(ids[i]);
        results[i] = target ? figure(target) : -1;
    }
    thread_list_unlock();
}

static jlong figure_of_one(JNIEnv *env, Figure *figure, int64_t id) {
    ENTER_VM(env);
    if (id == 0)
        return figure(thread);
    int64_t result;
    find_figures(thread, figure, &id, &result, 1);
    return result;
}

/* The library makes both arrays the same length. */
static void figure_of_each(JNIEnv *env, Figure *figure, jlongArray ids, jlongArray results) {
    ENTER_VM(env);
    Array *id_array = (Array *)jni_object(ids), *result_array = (Array *)jni_object(results);
    find_figures(thread, figure, (int64_t *)id_array->data, (int64_t *)result_array->data, id_array->length);
}

jlong jmm_get_cpu_time(JNIEnv *env, jlong id, jboolean with_system) {
    return figure_of_one(env, with_system ? total_time : user_time, id);
}

void jmm_get_cpu_time_of(JNIEnv *env, jlongArray ids, jlongArray results, jboolean with_system) {
    figure_of_each(env, with_system ? total_time : user_time, ids, results);
}

jlong jmm_get_allocated_bytes(JNIEnv *env, jlong id) {
    return figure_of_one(env, allocated_bytes, id);
}

void jmm_get_allocated_bytes_of(JNIEnv *env, jlongArray ids, jlongArray results) {
    figure_of_each(env, allocated_bytes, ids, results);
}

jlong jmm_get_all_allocated_bytes(JNIEnv *env) {
    ENTER_VM(env);
    return (jlong)heap_allocated_bytes();
}
