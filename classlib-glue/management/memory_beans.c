/* Each bean is made when it is first asked for. */
#include "classlib-glue/management/memory_beans.h"

#include "classlib-glue/library.h"
#include "classlib-glue/management/jmm.h"
#include "vm/code/code_region.h"
#include "vm/compiler_hooks.h"
#include "vm/interp/call.h"
#include "vm/jni/entry.h"
#include "vm/link/class_memory.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/flags.h"

#include <sys/param.h>

enum { NO_LIMIT = -1, NO_THRESHOLD = -1 };

static MemoryPool pools[POOL_COUNT] = {
    [POOL_HEAP] = {"Lungo Heap"}, [POOL_METADATA] = {"Metaspace"}, [POOL_CODE] = {"CodeCache"}};

static MemoryManager managers[] = {
    [COLLECTION_MINOR] = {"Lungo Young", POOL_HEAP, COLLECTION_MINOR},
    [COLLECTION_FULL] = {"Lungo Full", POOL_HEAP, COLLECTION_FULL},
    {"Metaspace Manager", POOL_METADATA},
    {"CodeCacheManager", POOL_CODE},
};

/* The heap keeps its own peak. For the other pools it is the most that any query has seen. */
static int64_t most_used[POOL_COUNT];

size_t memory_pool_count(void) {
    return compiler_hooks ? POOL_COUNT : POOL_CODE;
}

static bool bean_is(const Handle *handle, const Object *bean) {
    return handle && handle->object == bean;
}

MemoryPool *memory_pool_of(Thread *thread, const Object *bean) {
    for (PoolId id = 0; id < POOL_COUNT; id++)
        if (bean_is(pools[id].bean, bean))
            return &pools[id];
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Invalid memory pool");
    return NULL;
}

const MemoryManager *memory_manager_of(Thread *thread, const Object *bean) {
    for (size_t i = 0; i < COUNT_OF(managers); i++)
        if (bean_is(managers[i].bean, bean))
            return &managers[i];
    throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Invalid memory manager");
    return NULL;
}

const MemoryManager *memory_collector(CollectionKind kind) {
    return &managers[kind];
}

/* Makes a bean with one of the library's factories, whose first argument is the name. The first to finish
 * wins. */
static Object *make_bean(Thread *thread, Handle *_Atomic *slot, const char *name, Class *factory,
                         const char *method, const char *descriptor, Value *arguments) {
    if (*slot)
        return (*slot)->object;
    Object *name_string = factory ? string_from_text(thread, name) : NULL;
    if (!name_string)
        return NULL;
    arguments[0] = object_value(name_string);
    Value bean = call_named(thread, factory, method, descriptor, arguments);
    if (thread->exception)
        return NULL;
    Handle *handle = handle_new(value_object(bean)), *earlier = NULL;
    if (!atomic_compare_exchange_strong(slot, &earlier, handle))
        handle_free(handle);
    return (*slot)->object;
}

static Object *pool_bean(Thread *thread, PoolId id) {
    Value usage_threshold = long_value(0),
          collection_threshold = long_value(id == POOL_HEAP ? 0 : NO_THRESHOLD);
    return make_bean(
        thread, &pools[id].bean, pools[id].name, library_class(thread, LIB_BEAN_FACTORY), "createMemoryPool",
        "(Ljava/lang/String;ZJJ)Ljava/lang/management/MemoryPoolMXBean;",
        (Value[]){VOID_VALUE, int_value(id == POOL_HEAP), usage_threshold, collection_threshold});
}

/* The richer bean needs the module jdk.management, which a program may leave out. */
static Class *collector_factory(Thread *thread) {
    Class *factory =
        class_try_load(thread, &boot_loader, SYMBOL("com/sun/management/internal/GarbageCollectorExtImpl"));
    return factory || thread->exception ? factory : library_class(thread, LIB_BEAN_FACTORY);
}

static Object *manager_bean(Thread *thread, MemoryManager *manager) {
    Value arguments[] = {VOID_VALUE, object_value(NULL)};
    if (manager->pool == POOL_HEAP)
        return make_bean(
            thread, &manager->bean, manager->name, collector_factory(thread), "createGarbageCollector",
            "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/management/GarbageCollectorMXBean;", arguments);
    return make_bean(thread, &manager->bean, manager->name, library_class(thread, LIB_BEAN_FACTORY),
                     "createMemoryManager", "(Ljava/lang/String;)Ljava/lang/management/MemoryManagerMXBean;",
                     arguments);
}

static jobjectArray bean_array(Thread *thread, LibraryClass type, Object *const *beans, int32_t count) {
    Class *class = thread->exception ? NULL : library_class(thread, type);
    Array *array = class ? array_new_of(thread, class, count) : NULL;
    for (int32_t i = 0; array && i < count; i++)
        element_store(array, i, beans[i]);
    return jni_local(thread, array);
}

/* In these two, a null argument asks for all. */
jobjectArray jmm_get_pools(JNIEnv *env, jobject manager_reference) {
    ENTER_VM(env);
    const MemoryManager *manager =
        manager_reference ? memory_manager_of(thread, jni_object(manager_reference)) : NULL;
    Object *beans[POOL_COUNT];
    int32_t count = 0;
    for (PoolId id = 0; id < memory_pool_count() && !thread->exception; id++)
        if (!manager || manager->pool == id)
            beans[count++] = pool_bean(thread, id);
    return bean_array(thread, LIB_POOL_BEAN, beans, count);
}

jobjectArray jmm_get_managers(JNIEnv *env, jobject pool_reference) {
    ENTER_VM(env);
    const MemoryPool *pool = pool_reference ? memory_pool_of(thread, jni_object(pool_reference)) : NULL;
    Object *beans[COUNT_OF(managers)];
    int32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(managers) && !thread->exception; i++)
        if (pool ? pool == &pools[managers[i].pool] : managers[i].pool < memory_pool_count())
            beans[count++] = manager_bean(thread, &managers[i]);
    return bean_array(thread, LIB_MANAGER_BEAN, beans, count);
}

PoolUsage pool_usage_of_heap(HeapUsage heap) {
    return (PoolUsage){(int64_t)flags.initial_heap_size, (int64_t)heap.used, (int64_t)heap.committed,
                       (int64_t)heap.limit};
}

static PoolUsage usage_of_code(void) {
    return (PoolUsage){0, (int64_t)code_region_bytes_used(), (int64_t)code_region_bytes_committed(),
                       (int64_t)flags.code_region_size};
}

/* What unloading frees is kept for reuse, so it stays committed. */
static PoolUsage usage_of_metadata(void) {
    MetadataUsage metadata = metadata_usage();
    int64_t limit = (int64_t)flags.max_metadata_size;
    return (PoolUsage){0, (int64_t)metadata.used, (int64_t)metadata.most_used, limit > 0 ? limit : NO_LIMIT};
}

PoolUsage pool_usage(PoolId id) {
    if (id == POOL_HEAP)
        return pool_usage_of_heap(heap_usage());
    PoolUsage usage = id == POOL_CODE ? usage_of_code() : usage_of_metadata();
    __atomic_fetch_max(&most_used[id], usage.used, __ATOMIC_RELAXED);
    return usage;
}

static PoolUsage peak_usage(PoolId id) {
    if (id == POOL_HEAP)
        return pool_usage_of_heap(heap_peak_usage());
    PoolUsage usage = pool_usage(id);
    usage.used = MIN(most_used[id], usage.committed);
    return usage;
}

PoolId memory_pool_id(const MemoryPool *pool) {
    return pool - pools;
}

void memory_pool_reset_peak(const MemoryPool *pool) {
    if (pool == &pools[POOL_HEAP])
        heap_reset_peak_usage();
    else
        most_used[pool - pools] = 0;
}

Object *pool_usage_object(Thread *thread, PoolUsage usage) {
    Class *class = library_class(thread, LIB_MEMORY_USAGE);
    Value arguments[] = {long_value(usage.initial), long_value(usage.used), long_value(usage.committed),
                         long_value(usage.limit)};
    return class ? instance_construct(thread, class, "(JJJJ)V", arguments) : NULL;
}

bool fill_pool_usages(Thread *thread, Array *usages, HeapUsage heap) {
    for (PoolId id = 0; (int32_t)id < usages->length && id < POOL_COUNT && !thread->exception; id++)
        element_store(usages, id,
                      pool_usage_object(thread, id == POOL_HEAP ? pool_usage_of_heap(heap) : pool_usage(id)));
    return !thread->exception;
}

jobject jmm_get_pool_usage(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    const MemoryPool *pool = memory_pool_of(thread, jni_object(bean));
    return pool ? jni_local(thread, pool_usage_object(thread, pool_usage(pool - pools))) : NULL;
}

jobject jmm_get_pool_peak(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    const MemoryPool *pool = memory_pool_of(thread, jni_object(bean));
    return pool ? jni_local(thread, pool_usage_object(thread, peak_usage(pool - pools))) : NULL;
}

/* Null for a pool that is not collected. */
jobject jmm_get_collected_usage(JNIEnv *env, jobject bean) {
    ENTER_VM(env);
    if (memory_pool_of(thread, jni_object(bean)) != &pools[POOL_HEAP])
        return NULL;
    CollectionRecord minor = history_last(COLLECTION_MINOR), full = history_last(COLLECTION_FULL);
    HeapUsage usage = minor.end > full.end ? minor.after : full.after;
    usage.limit = heap_usage().limit;
    return jni_local(thread, pool_usage_object(thread, pool_usage_of_heap(usage)));
}

jobject jmm_get_memory_usage(JNIEnv *env, jboolean is_heap) {
    ENTER_VM(env);
    if (is_heap)
        return jni_local(thread, pool_usage_object(thread, pool_usage(POOL_HEAP)));
    PoolUsage total = {.limit = NO_LIMIT};
    for (PoolId id = POOL_HEAP + 1; id < memory_pool_count(); id++) {
        PoolUsage usage = pool_usage(id);
        total.used += usage.used;
        total.committed += usage.committed;
    }
    return jni_local(thread, pool_usage_object(thread, total));
}
