/* JNI's functions for objects of any class, their monitors, and direct buffers. */
#include "vm/classlib_hooks.h"
#include "vm/jni/functions.h"
#include "vm/jni/later_functions.h"
#include "vm/link/class_init.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/thread/monitor.h"

Object *jni_allocate(Thread *thread, Class *class) {
    if (!class || class_is_primitive(class)) {
        throw_plain(thread, EXC_INSTANTIATION);
        return NULL;
    }
    if (class_is_array(class) || class->access & (JVM_ACC_ABSTRACT | JVM_ACC_INTERFACE)) {
        throw_new(thread, EXC_INSTANTIATION, "%s", class_external_name(class));
        return NULL;
    }
    if (class == known_classes[KNOWN_CLASS]) {
        throw_new(thread, EXC_ILLEGAL_ACCESS_EXCEPTION, "%s", class_external_name(class));
        return NULL;
    }
    return class_initialize(thread, class) ? instance_new(thread, class) : NULL;
}

static jobject AllocObject(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return jni_local(thread, jni_allocate(thread, jni_class(class)));
}

static jclass GetObjectClass(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return jni_local_class(thread, object_class(jni_object(object)));
}

/* Null can be cast to any class. */
static jboolean IsInstanceOf(JNIEnv *env, jobject reference, jclass class) {
    ENTER_VM(env);
    const Object *object = jni_object(reference);
    return !object || object_is_instance(object, jni_class(class));
}

static jboolean IsVirtualThread(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return classlib_hooks.is_any_virtual_thread(jni_object(object));
}

static Object *monitor_object(Thread *thread, jobject reference) {
    Object *object = jni_object(reference);
    if (!object)
        throw_plain(thread, EXC_NULL_POINTER);
    return object;
}

static jint MonitorEnter(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *object = monitor_object(thread, reference);
    if (!object)
        return JNI_ERR;
    monitor_enter_natively(thread, object);
    return JNI_OK;
}

static jint MonitorExit(JNIEnv *env, jobject reference) {
    ENTER_VM(env);
    Object *object = monitor_object(thread, reference);
    return object && monitor_exit(thread, object) ? JNI_OK : JNI_ERR;
}

static jobject NewDirectByteBuffer(JNIEnv *env, void *address, jlong capacity) {
    ENTER_VM(env);
    if (capacity != (int32_t)capacity) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "capacity is out of range for a buffer: %ld", capacity);
        return NULL;
    }
    return jni_local(thread, classlib_hooks.direct_buffer_new(thread, address, (int32_t)capacity));
}

static void *GetDirectBufferAddress(JNIEnv *env, jobject buffer) {
    ENTER_VM(env);
    void *address;
    int32_t capacity;
    return classlib_hooks.direct_buffer_extent(jni_object(buffer), &address, &capacity) ? address : NULL;
}

static jlong GetDirectBufferCapacity(JNIEnv *env, jobject buffer) {
    ENTER_VM(env);
    void *address;
    int32_t capacity;
    return classlib_hooks.direct_buffer_extent(jni_object(buffer), &address, &capacity) ? capacity : -1;
}

void jni_add_object_functions(JniTable *table) {
    table->AllocObject = AllocObject;
    table->GetObjectClass = GetObjectClass;
    table->IsInstanceOf = IsInstanceOf;
    later_functions(table)->IsVirtualThread = IsVirtualThread;
    table->MonitorEnter = MonitorEnter;
    table->MonitorExit = MonitorExit;
    table->NewDirectByteBuffer = NewDirectByteBuffer;
    table->GetDirectBufferAddress = GetDirectBufferAddress;
    table->GetDirectBufferCapacity = GetDirectBufferCapacity;
}
