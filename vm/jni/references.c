/* JNI's functions for local, global and weak references. */
#include "vm/heap/handles.h"
#include "vm/jni/functions.h"
#include "vm/jni/locals.h"

/* Locals grow on demand, so a capacity is only checked for sense. The limit is HotSpot's default. */
enum { MAX_LOCAL_CAPACITY = 65536 };

static unsigned reference_tag(jobject reference) {
    return (uintptr_t)reference & JNI_TAG_MASK;
}

static jobject handle_reference(Handle *handle, unsigned tag) {
    return (jobject)((uintptr_t)&handle->object | tag);
}

static Handle *reference_handle(jobject reference) {
    return (Handle *)((uintptr_t)reference - reference_tag(reference) - offsetof(Handle, object));
}

static jint EnsureLocalCapacity(JNIEnv *env, jint capacity) {
    return capacity >= 0 && capacity <= MAX_LOCAL_CAPACITY ? JNI_OK : JNI_ERR;
}

static jint PushLocalFrame(JNIEnv *env, jint capacity) {
    if (EnsureLocalCapacity(env, capacity) != JNI_OK)
        return JNI_ERR;
    ENTER_VM(env);
    jni_locals_push(thread->jni_locals);
    return JNI_OK;
}

static jobject PopLocalFrame(JNIEnv *env, jobject result) {
    ENTER_VM(env);
    Object *object = jni_object(result);
    jni_locals_pop(thread->jni_locals);
    return jni_local(thread, object);
}

static jobject NewLocalRef(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    return jni_local(thread, jni_object(reference));
}

static void DeleteLocalRef(JNIEnv *env, jobject reference) {
    if (reference && reference_tag(reference) == JNI_TAG_LOCAL)
        jni_local_delete(env_thread(env)->jni_locals, (Object **)reference);
}

static jobject NewGlobalRef(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *object = jni_object(reference);
    return object ? handle_reference(handle_new(object), JNI_TAG_GLOBAL) : NULL;
}

static void DeleteGlobalRef(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    if (reference_tag(reference) == JNI_TAG_GLOBAL)
        handle_free(reference_handle(reference));
}

static jweak NewWeakGlobalRef(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *object = jni_object(reference);
    return object ? handle_reference(weak_handle_new(object), JNI_TAG_WEAK) : NULL;
}

static void DeleteWeakGlobalRef(JNIEnv *env, jweak reference) {
    ENTER_VM(env);
    if (reference_tag(reference) == JNI_TAG_WEAK)
        weak_handle_free(reference_handle(reference));
}

/* In the Java state, so that a collection cannot clear a weak reference between the two reads. */
static jboolean IsSameObject(JNIEnv *env, jobject one, jobject other) {
    ENTER_VM(env);
    return jni_object(one) == jni_object(other);
}

static jobjectRefType GetObjectRefType(JNIEnv *env, jobject reference) {
    switch (reference_tag(reference)) {
    case JNI_TAG_LOCAL: return reference ? JNILocalRefType : JNIInvalidRefType;
    case JNI_TAG_GLOBAL: return JNIGlobalRefType;
    case JNI_TAG_WEAK: return JNIWeakGlobalRefType;
    default: return JNIInvalidRefType;
    }
}

void jni_add_reference_functions(JniTable *table) {
    table->EnsureLocalCapacity = EnsureLocalCapacity;
    table->PushLocalFrame = PushLocalFrame;
    table->PopLocalFrame = PopLocalFrame;
    table->NewLocalRef = NewLocalRef;
    table->DeleteLocalRef = DeleteLocalRef;
    table->NewGlobalRef = NewGlobalRef;
    table->DeleteGlobalRef = DeleteGlobalRef;
    table->NewWeakGlobalRef = NewWeakGlobalRef;
    table->DeleteWeakGlobalRef = DeleteWeakGlobalRef;
    table->IsSameObject = IsSameObject;
    table->GetObjectRefType = GetObjectRefType;
}
