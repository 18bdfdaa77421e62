/* JNI's functions that read and write fields. Primitive ones stay in the safe state (see entry.h). */
#include "vm/jni/functions.h"

/* `target` is the instance, or any class for a static field: so one function serves both. */
static void *field_address(jobject target, jfieldID id) {
    const Field *field = (const Field *)id;
    Object *base = field_is_static(field) ? field->holder->mirror : jni_object(target);
    return (char *)base + field->offset;
}

/* On x86-64 this is all that a volatile field needs beyond a plain one. */
static void order_store(jfieldID id) {
    if (((const Field *)id)->info->access & JVM_ACC_VOLATILE)
        atomic_thread_fence(memory_order_seq_cst);
}

static jobject GetObjectField(JNIEnv *env, jobject target, jfieldID id) {
    ENTER_VM(env);
    return jni_local(thread, ref_load(field_address(target, id)));
}

static void SetObjectField(JNIEnv *env, jobject target, jfieldID id, jobject value) {
    ENTER_VM(env);
    ref_store(field_address(target, id), jni_object(value));
    order_store(id);
}

/* A boolean keeps its lowest bit, as with putfield. */
#define DEFINE_ACCESSORS(Name, Type, java_type, member)                                          \
    static Type Get##Name##Field(JNIEnv *env, jobject target, jfieldID id) {                     \
        return *(volatile Type *)field_address(target, id);                                      \
    }                                                                                            \
    static void Set##Name##Field(JNIEnv *env, jobject target, jfieldID id, Type value) {         \
        Type stored = java_type == TYPE_BOOLEAN ? (Type)((jint)value & 1) : value;               \
        *(volatile Type *)field_address(target, id) = stored;                                    \
        order_store(id);                                                                         \
    }
JNI_PRIMITIVES(DEFINE_ACCESSORS)

#define ADD_ACCESSORS(Name, ...)                                                \
    table->Get##Name##Field = table->GetStatic##Name##Field = Get##Name##Field; \
    table->Set##Name##Field = table->SetStatic##Name##Field = Set##Name##Field;

void jni_add_field_functions(JniTable *table) {
    JNI_PRIMITIVES(ADD_ACCESSORS)
    ADD_ACCESSORS(Object)
}
