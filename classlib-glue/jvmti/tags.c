/* A tag is found by its object's address, and has a weak handle, which pins the object and tells when it has
 * died. A thread looks for the dead after collections, so that pauses need not. */
#include "classlib-glue/jvmti/tags.h"

#include "classlib-glue/jvmti/callbacks.h"
#include "classlib-glue/jvmti/events.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/heap/handles.h"
#include "vm/heap/heap.h"
#include "vm/object/exception.h"
#include "vm/thread/park.h"

typedef struct Tag {
    const Object *key;
    Handle *handle;
    jlong number;
} Tag;

typedef struct TagTable {
    Tag *tags;    /* A map. */
    jlong *freed; /* Yet to be reported. */
} TagTable;

enum { LOOK_EVERY_MILLISECONDS = 200 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */

static void remove_tag(TagTable *table, Tag tag) {
    if (!tag.handle->object)
        arrput(table->freed, tag.number);
    weak_handle_free(tag.handle);
    (void)hmdel(table->tags, tag.key);
}

/* Needs the lock. A new object may have the address of a dead one. */
static Tag *find_tag(TagTable *table, const Object *object) {
    Tag *tag = table && table->tags ? hmgetp_null(table->tags, object) : NULL;
    if (!tag || tag->handle->object)
        return tag;
    remove_tag(table, *tag);
    return NULL;
}

jlong tag_of(Environment *environment, const Object *object) {
    pthread_mutex_lock(&lock);
    const Tag *tag = find_tag(environment->tags, object);
    jlong number = tag ? tag->number : 0;
    pthread_mutex_unlock(&lock);
    return number;
}

static jlong *take_freed(TagTable *table) {
    pthread_mutex_lock(&lock);
    for (ptrdiff_t i = hmlen(table->tags); i-- > 0;)
        if (!table->tags[i].handle->object)
            remove_tag(table, table->tags[i]);
    jlong *freed = table->freed;
    table->freed = NULL;
    pthread_mutex_unlock(&lock);
    return freed;
}

static void report_freed(Thread *thread, Environment *environment) {
    jlong *freed = take_freed(environment->tags);
    for (ptrdiff_t i = 0; i < arrlen(freed); i++)
        if (environment_wants(environment, thread, JVMTI_EVENT_OBJECT_FREE))
            event_deliver(thread, environment,
                          &(AgentEvent){JVMTI_EVENT_OBJECT_FREE, .value = long_value(freed[i])});
    arrfree(freed);
}

static void watch_for_dead(Thread *thread) {
    for (uint64_t seen = 0; jvmti_phase != JVMTI_PHASE_DEAD;) {
        if (!thread_sleep(thread, milliseconds_to_nanoseconds(LOOK_EVERY_MILLISECONDS)))
            exception_take(thread);
        uint64_t count =
            heap_collection_totals(COLLECTION_MINOR).count + heap_collection_totals(COLLECTION_FULL).count;
        for (Environment *environment = environments; environment && count != seen;
             environment = environment->next)
            if (environment->tags && jvmti_phase == JVMTI_PHASE_LIVE)
                report_freed(thread, environment);
        seen = count;
    }
    java_thread_end(thread);
}

void tag_set(Thread *thread, Environment *environment, Object *object, jlong number) {
    static atomic_flag is_watched;
    pthread_mutex_lock(&lock);
    if (!environment->tags)
        environment->tags = checked_calloc(1, sizeof(TagTable));
    TagTable *table = environment->tags;
    Tag *tag = find_tag(table, object);
    if (tag && number)
        tag->number = number;
    else if (tag)
        remove_tag(table, *tag);
    else if (number)
        hmputs(table->tags, ((Tag){object, weak_handle_new(object), number}));
    pthread_mutex_unlock(&lock);
    if (!atomic_flag_test_and_set(&is_watched) &&
        !java_thread_start_service(thread, "Lungo Tag Cleaner", watch_for_dead)) {
        exception_take(thread);
        atomic_flag_clear(&is_watched);
    }
}

void tags_for_each(Environment *environment, void (*visit)(Object *object, jlong tag, void *context),
                   void *context) {
    pthread_mutex_lock(&lock);
    const Tag *tags = environment->tags ? environment->tags->tags : NULL;
    for (const Tag *tag = tags; tag < tags + hmlen(tags); tag++)
        if (tag->handle->object)
            visit(tag->handle->object, tag->number, context);
    pthread_mutex_unlock(&lock);
}

void tags_clear_all(Environment *environment) {
    pthread_mutex_lock(&lock);
    TagTable *table = environment->tags;
    while (table && hmlen(table->tags) > 0)
        remove_tag(table, table->tags[0]);
    pthread_mutex_unlock(&lock);
}
