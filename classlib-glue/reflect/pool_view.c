/* jdk.internal.reflect.ConstantPool, through which annotations are parsed. Its handle on the pool is the
 * class's mirror. Indices come from unchecked attributes, so each is checked here. */
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/constant_pool.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/link/resolve.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"

enum {
    METHOD_TAGS = TAG(JVM_CONSTANT_Methodref) | TAG(JVM_CONSTANT_InterfaceMethodref),
    MEMBER_TAGS = METHOD_TAGS | TAG(JVM_CONSTANT_Fieldref),
};

/* NULL with an exception pending if the entry has none of the tags. */
static const ClassFile *checked_pool(Thread *thread, jobject pool, jint index, uint32_t tags) {
    const ClassFile *file = jni_class(pool)->file;
    return pool_check_entry(thread, file, (unsigned)index, tags) ? file : NULL;
}

JNIEXPORT jobject JVM_GetClassConstantPool(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    Object *view = jni_class(class)->file ? library_instance_new(thread, LIB_CONSTANT_POOL) : NULL;
    if (view)
        field_store(view, library_fields.constant_pool_mirror, jni_object(class));
    return jni_local(thread, view);
}

JNIEXPORT jint JVM_ConstantPoolGetSize(JNIEnv *env, jobject view, jobject pool) {
    ENTER_VM(env);
    return jni_class(pool)->file->pool_count;
}

JNIEXPORT jbyte JVM_ConstantPoolGetTagAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, UINT32_MAX);
    return from ? (jbyte)pool_tag(from, index) : 0;
}

static Value number_at(JNIEnv *env, jobject pool, jint index, uint8_t tag) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, TAG(tag));
    return from ? pool_number(from, index) : VOID_VALUE;
}

JNIEXPORT jint JVM_ConstantPoolGetIntAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return number_at(env, pool, index, JVM_CONSTANT_Integer).i;
}

JNIEXPORT jlong JVM_ConstantPoolGetLongAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return number_at(env, pool, index, JVM_CONSTANT_Long).j;
}

JNIEXPORT jfloat JVM_ConstantPoolGetFloatAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return number_at(env, pool, index, JVM_CONSTANT_Float).f;
}

JNIEXPORT jdouble JVM_ConstantPoolGetDoubleAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return number_at(env, pool, index, JVM_CONSTANT_Double).d;
}

JNIEXPORT jstring JVM_ConstantPoolGetStringAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, TAG(JVM_CONSTANT_String));
    return jni_local(thread, from ? string_intern_symbol(thread, pool_text(from, index)) : NULL);
}

JNIEXPORT jstring JVM_ConstantPoolGetUTF8At(JNIEnv *env, jobject view, jobject pool, jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, TAG(JVM_CONSTANT_Utf8));
    return jni_local(thread, from ? pool_utf8_string(thread, from, index) : NULL);
}

static Class *class_of_entry(Thread *thread, const ClassFile *from, unsigned index, bool may_load) {
    if (may_load)
        return resolve_class(thread, from, index);
    Class *class = resolved_class(from, index);
    return class ? class : loader_find_loaded(from->class->loader, pool_text(from, index));
}

static jclass class_at(JNIEnv *env, jobject pool, jint index, bool may_load) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, TAG(JVM_CONSTANT_Class));
    const Class *class = from ? class_of_entry(thread, from, index, may_load) : NULL;
    return jni_local(thread, class ? class->mirror : NULL);
}

JNIEXPORT jclass JVM_ConstantPoolGetClassAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return class_at(env, pool, index, true);
}

JNIEXPORT jclass JVM_ConstantPoolGetClassAtIfLoaded(JNIEnv *env, jobject view, jobject pool, jint index) {
    return class_at(env, pool, index, false);
}

static jobject member_at(JNIEnv *env, jobject pool, jint index, uint32_t tags, bool may_load) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, tags);
    if (!from)
        return NULL;
    PoolMember member = pool_member(from, index);
    const Class *owner = class_of_entry(thread, from, member.owner, may_load);
    if (!owner)
        return NULL;
    bool is_method = tags == METHOD_TAGS;
    const Method *method = is_method ? class_find_method(owner, member.name, member.descriptor) : NULL;
    if (method)
        return jni_local(thread, method_to_reflected(thread, method));
    const Field *field = is_method ? NULL : class_find_field(owner, member.name, member.descriptor);
    if (field)
        return jni_local(thread, field_to_reflected(thread, field));
    throw_new(thread, EXC_RUNTIME, "Unable to look up %s in target class", is_method ? "method" : "field");
    return NULL;
}

JNIEXPORT jobject JVM_ConstantPoolGetMethodAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return member_at(env, pool, index, METHOD_TAGS, true);
}

JNIEXPORT jobject JVM_ConstantPoolGetMethodAtIfLoaded(JNIEnv *env, jobject view, jobject pool, jint index) {
    return member_at(env, pool, index, METHOD_TAGS, false);
}

JNIEXPORT jobject JVM_ConstantPoolGetFieldAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    return member_at(env, pool, index, TAG(JVM_CONSTANT_Fieldref), true);
}

JNIEXPORT jobject JVM_ConstantPoolGetFieldAtIfLoaded(JNIEnv *env, jobject view, jobject pool, jint index) {
    return member_at(env, pool, index, TAG(JVM_CONSTANT_Fieldref), false);
}

JNIEXPORT jint JVM_ConstantPoolGetClassRefIndexAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, MEMBER_TAGS);
    return from ? pool_member(from, index).owner : 0;
}

JNIEXPORT jint JVM_ConstantPoolGetNameAndTypeRefIndexAt(JNIEnv *env, jobject view, jobject pool, jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, MEMBER_TAGS | TAG(JVM_CONSTANT_InvokeDynamic));
    return from ? pool_name_and_type_index(from, index) : 0;
}

static jobjectArray string_array(Thread *thread, int32_t length, const Symbol *const *symbols) {
    Array *array = array_new_of(thread, known_classes[KNOWN_STRING], length);
    return array && store_symbols(thread, array, 0, symbols) ? jni_local(thread, array) : NULL;
}

JNIEXPORT jobjectArray JVM_ConstantPoolGetMemberRefInfoAt(JNIEnv *env, jobject view, jobject pool,
                                                          jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, MEMBER_TAGS);
    if (!from)
        return NULL;
    PoolMember member = pool_member(from, index);
    const Symbol *parts[] = {pool_text(from, member.owner), member.name, member.descriptor};
    return string_array(thread, COUNT_OF(parts), parts);
}

JNIEXPORT jobjectArray JVM_ConstantPoolGetNameAndTypeRefInfoAt(JNIEnv *env, jobject view, jobject pool,
                                                               jint index) {
    ENTER_VM(env);
    const ClassFile *from = checked_pool(thread, pool, index, TAG(JVM_CONSTANT_NameAndType));
    if (!from)
        return NULL;
    PoolMember member = pool_member(from, index);
    const Symbol *parts[] = {member.name, member.descriptor};
    return string_array(thread, COUNT_OF(parts), parts);
}
