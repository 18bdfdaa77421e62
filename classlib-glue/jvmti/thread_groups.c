/* JVMTI's functions for thread groups. They read the groups' fields with no lock, since a suspended thread
 * may hold it. */
#include "classlib-glue/jvmti/environment.h"
#include "classlib-glue/library.h"
#include "classlib-glue/thread/java_thread.h"
#include "vm/classlib_hooks.h"
#include "vm/object/string.h"

static const Object *group_in(jthreadGroup reference) {
    const Object *object = jni_object(reference);
    return object_is_instance(object, library_class_if_loaded(LIB_THREAD_GROUP)) ? object : NULL;
}

static jvmtiError GetTopThreadGroups(jvmtiEnv *env, jint *count, jthreadGroup **groups) {
    REQUIRE(count && groups, NULL_POINTER);
    ENTER_JVMTI();
    jthreadGroup *list = NULL;
    arrput(list, jni_local(thread, java_thread_system_group()));
    RETURN_LIST(list, count, groups);
}

static jvmtiError GetThreadGroupInfo(jvmtiEnv *env, jthreadGroup reference, jvmtiThreadGroupInfo *info) {
    ENTER_JVMTI();
    const Object *group = group_in(reference);
    REQUIRE(group, INVALID_THREAD_GROUP);
    const Object *name = field_load(group, library_fields.group_name);
    RETURN_THROUGH(info, ((jvmtiThreadGroupInfo){
                             .parent = jni_local(thread, field_load(group, library_fields.group_parent)),
                             .name = name ? string_to_utf8(name) : NULL,
                             .max_priority = FIELD_AT(int32_t, group, library_fields.group_max_priority),
                             .is_daemon = FIELD_AT(bool, group, library_fields.group_daemon),
                         }));
}

static jvmtiError list_threads(Thread *thread, const Object *group, jint *count, jthread **threads) {
    const Array *alive = java_threads_alive(thread);
    ATTEMPT(jvmti_outcome(thread, JVMTI_ERROR_INTERNAL));
    jthread *list = NULL;
    for (int32_t i = 0; i < alive->length; i++)
        if (field_load(thread_fields(element_load(alive, i)), library_fields.thread_group) == group)
            arrput(list, jni_local(thread, element_load(alive, i)));
    RETURN_LIST(list, count, threads);
}

static void list_subgroups(Thread *thread, const Object *array, bool are_weak, jthreadGroup **list) {
    const Array *children = (const Array *)array;
    for (int32_t i = 0; children && i < children->length; i++) {
        const Object *child = element_load(children, i);
        if (child && are_weak)
            child = field_load(child, classlib_layout.reference_referent);
        if (child)
            arrput(*list, jni_local(thread, child));
    }
}

static jvmtiError GetThreadGroupChildren(jvmtiEnv *env, jthreadGroup reference, jint *thread_count,
                                         jthread **threads, jint *group_count, jthreadGroup **groups) {
    REQUIRE(thread_count && threads && group_count && groups, NULL_POINTER);
    ENTER_JVMTI();
    const Object *group = group_in(reference);
    REQUIRE(group, INVALID_THREAD_GROUP);
    ATTEMPT(list_threads(thread, group, thread_count, threads));
    jthreadGroup *list = NULL;
    list_subgroups(thread, field_load(group, library_fields.group_groups), false, &list);
    if (library_fields.group_weak_groups)
        list_subgroups(thread, field_load(group, library_fields.group_weak_groups), true, &list);
    RETURN_LIST(list, group_count, groups);
}

void jvmti_add_thread_group_functions(JvmtiTable *table) {
    table->GetTopThreadGroups = GetTopThreadGroups;
    table->GetThreadGroupInfo = GetThreadGroupInfo;
    table->GetThreadGroupChildren = GetThreadGroupChildren;
}
