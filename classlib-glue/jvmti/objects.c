/* JVMTI's functions for objects and their tags. */
#include "classlib-glue/jvmti/tags.h"
#include "vm/heap/heap.h"
#include "vm/object/instance.h"

static jvmtiError GetObjectSize(jvmtiEnv *env, jobject reference, jlong *size) {
    ENTER_JVMTI();
    REQUIRE(jni_object(reference), INVALID_OBJECT);
    RETURN_THROUGH(size, (jlong)align_up(object_size(jni_object(reference)), GRANULE_SIZE));
}

static jvmtiError GetObjectHashCode(jvmtiEnv *env, jobject reference, jint *hash) {
    ENTER_JVMTI();
    REQUIRE(jni_object(reference), INVALID_OBJECT);
    RETURN_THROUGH(hash, object_identity_hash(jni_object(reference)));
}

static jvmtiError GetTag(jvmtiEnv *env, jobject reference, jlong *tag) {
    REQUIRE_CAPABILITY(env, tag_objects);
    ENTER_JVMTI();
    REQUIRE(jni_object(reference), INVALID_OBJECT);
    RETURN_THROUGH(tag, tag_of(environment_of(env), jni_object(reference)));
}

static jvmtiError SetTag(jvmtiEnv *env, jobject reference, jlong tag) {
    REQUIRE_CAPABILITY(env, tag_objects);
    ENTER_JVMTI();
    REQUIRE(jni_object(reference), INVALID_OBJECT);
    tag_set(thread, environment_of(env), jni_object(reference), tag);
    return JVMTI_ERROR_NONE;
}

typedef struct TagSearch {
    Thread *thread;
    const jlong *wanted;
    jint wanted_count;
    bool wants_objects;
    jobject *objects; /* Both are stb_ds arrays. */
    jlong *tags;
} TagSearch;

static void note_if_wanted(Object *object, jlong tag, void *context) {
    TagSearch *search = context;
    for (jint i = 0; i < search->wanted_count; i++) {
        if (search->wanted[i] == tag) {
            arrput(search->objects, search->wants_objects ? jni_local(search->thread, object) : NULL);
            arrput(search->tags, tag);
            return;
        }
    }
}

static jvmtiError GetObjectsWithTags(jvmtiEnv *env, jint wanted_count, const jlong *wanted, jint *count,
                                     jobject **objects, jlong **tags) {
    REQUIRE_CAPABILITY(env, tag_objects);
    REQUIRE(wanted && count, NULL_POINTER);
    REQUIRE(wanted_count >= 0, ILLEGAL_ARGUMENT);
    ENTER_JVMTI();
    TagSearch search = {thread, wanted, wanted_count, objects != NULL};
    tags_for_each(environment_of(env), note_if_wanted, &search);
    *count = (jint)arrlen(search.tags);
    if (objects)
        *objects = copy_for_agent(search.objects, arrlenu(search.objects) * sizeof(jobject));
    if (tags)
        *tags = copy_for_agent(search.tags, arrlenu(search.tags) * sizeof(jlong));
    arrfree(search.objects);
    arrfree(search.tags);
    return JVMTI_ERROR_NONE;
}

static jvmtiError ForceGarbageCollection(jvmtiEnv *env) {
    ENTER_JVMTI();
    heap_collect_fully(thread);
    return JVMTI_ERROR_NONE;
}

void jvmti_add_object_functions(JvmtiTable *table) {
    table->GetObjectSize = GetObjectSize;
    table->GetObjectHashCode = GetObjectHashCode;
    table->GetTag = GetTag;
    table->SetTag = SetTag;
    table->GetObjectsWithTags = GetObjectsWithTags;
    table->ForceGarbageCollection = ForceGarbageCollection;
}
