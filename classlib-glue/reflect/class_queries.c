/* What java.lang.Class asks about a class as a whole. The frequent questions are builtins; libjava imports
 * their JVM_* entries all the same, so those share the answer. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/inner_classes.h"
#include "classlib-glue/reflect/reflection.h"
#include "classlib-glue/routines/routines.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/entry.h"
#include "vm/link/access.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"

enum {
    VISIBILITY = JVM_ACC_PUBLIC | JVM_ACC_PRIVATE | JVM_ACC_PROTECTED,
    CLASS_MODIFIERS = VISIBILITY | JVM_ACC_STATIC | JVM_ACC_FINAL | JVM_ACC_INTERFACE | JVM_ACC_ABSTRACT |
                      JVM_ACC_SYNTHETIC | JVM_ACC_ANNOTATION | JVM_ACC_ENUM,
    MODIFIERS_ARE_KNOWN = 1 << 16, /* In a mirror's cache of them. */
};

static int32_t compute_modifiers(const Class *class) {
    if (class->file)
        return class_source_access(class) & CLASS_MODIFIERS;
    const Class *element = class_innermost(class);
    int32_t visibility = element->file ? class_source_access(element) & VISIBILITY : JVM_ACC_PUBLIC;
    return visibility | JVM_ACC_ABSTRACT | JVM_ACC_FINAL;
}

int32_t class_modifiers(const Class *class) {
    _Atomic int32_t *cache = &FIELD_AT(_Atomic int32_t, class->mirror, library_fields.mirror_modifiers);
    int32_t modifiers = atomic_load_explicit(cache, memory_order_relaxed);
    if (UNLIKELY(!modifiers)) {
        modifiers = compute_modifiers(class) | MODIFIERS_ARE_KNOWN;
        atomic_store_explicit(cache, modifiers, memory_order_relaxed);
    }
    return modifiers & ~MODIFIERS_ARE_KNOWN;
}

static int32_t class_access_flags(const Class *class) {
    return class->file ? class->access : class_modifiers(class);
}

BUILTIN("java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z", is_instance) {
    return int_value(object_is_instance(value_object(arguments[1]), value_class(arguments[0])));
}

BUILTIN("java/lang/Class", "isAssignableFrom", "(Ljava/lang/Class;)Z", is_assignable_from) {
    if (!arguments[1].ref) {
        throw_plain(thread, EXC_NULL_POINTER);
        return VOID_VALUE;
    }
    const Class *target = value_class(arguments[0]), *class = value_class(arguments[1]);
    if (class_is_primitive(target) || class_is_primitive(class))
        return int_value(class == target);
    return int_value(class_is_subtype(class, target));
}

NATIVE_BUILTIN("java/lang/Class", "isArray", "()Z", is_array) {
    return int_value(class_is_array(value_class(arguments[0])));
}

NATIVE_BUILTIN("java/lang/Class", "isInterface", "()Z", is_interface) {
    return int_value(class_is_interface(value_class(arguments[0])));
}

NATIVE_BUILTIN("java/lang/Class", "isPrimitive", "()Z", is_primitive) {
    return int_value(class_is_primitive(value_class(arguments[0])));
}

BUILTIN("java/lang/Class", "isHidden", "()Z", is_hidden) {
    return int_value(value_class(arguments[0])->is_hidden);
}

BUILTIN("java/lang/Class", "getSuperclass", "()Ljava/lang/Class;", get_superclass) {
    const Class *class = value_class(arguments[0]);
    return object_value(class->super && !class_is_interface(class) ? class->super->mirror : NULL);
}

NATIVE_BUILTIN("java/lang/Class", "getModifiers", "()I", get_modifiers) {
    return int_value(class_modifiers(value_class(arguments[0])));
}

ROUTINE(ROUTINE_COMPUTES, "java/lang/Class", "getModifiers", "()I", modifiers_of, Ref mirror) {
    return get_modifiers(NULL, &(Value){.ref = mirror}).i;
}

ROUTINE(ROUTINE_COMPUTES, "java/lang/Class", "getSuperclass", "()Ljava/lang/Class;", superclass_of,
        Ref mirror) {
    return get_superclass(NULL, &(Value){.ref = mirror}).ref;
}

BUILTIN("jdk/internal/reflect/Reflection", "getClassAccessFlags", "(Ljava/lang/Class;)I", get_access_flags) {
    return int_value(class_access_flags(value_class(arguments[0])));
}

ROUTINE(ROUTINE_READS, "jdk/internal/reflect/Reflection", "getClassAccessFlags", "(Ljava/lang/Class;)I",
        access_flags_of, Ref mirror) {
    return get_access_flags(NULL, &(Value){.ref = mirror}).i;
}

ROUTINE(ROUTINE_READS, "java/lang/Class", "isHidden", "()Z", read_is_hidden, Ref mirror) {
    return is_hidden(NULL, &(Value){.ref = mirror}).i;
}

JNIEXPORT jboolean JVM_IsArrayClass(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_is_array(jni_class(class));
}

JNIEXPORT jboolean JVM_IsInterface(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_is_interface(jni_class(class));
}

JNIEXPORT jboolean JVM_IsPrimitiveClass(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_is_primitive(jni_class(class));
}

JNIEXPORT jboolean JVM_IsHiddenClass(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return jni_class(class)->is_hidden;
}

JNIEXPORT jboolean JVM_IsRecord(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_is_record(jni_class(class));
}

JNIEXPORT jint JVM_GetClassModifiers(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_modifiers(jni_class(class));
}

JNIEXPORT jint JVM_GetClassAccessFlags(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return class_access_flags(jni_class(class));
}

JNIEXPORT jstring JVM_InitClassName(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    Class *class = jni_class(reference);
    Object *text = string_from_text(thread, class_external_name(class));
    Object *name = text ? string_intern(thread, text) : NULL;
    if (name)
        field_store(class->mirror, library_fields.mirror_name, name);
    return jni_local(thread, name);
}

JNIEXPORT jobjectArray JVM_GetClassInterfaces(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    const Class *class = jni_class(reference);
    Array *array = class_array_new(thread, (int32_t)class->interface_count);
    for (int32_t i = 0; array && i < array->length; i++)
        element_store(array, i, class->interfaces[i]->mirror);
    return jni_local(thread, array);
}

/* A permitted subclass that cannot be loaded is left out. */
JNIEXPORT jobjectArray JVM_GetPermittedSubclasses(JNIEnv *env, jclass reference) {
    ENTER_VM(env);
    ClassList list = class_permitted_subclasses(jni_class(reference));
    if (!list.indices)
        return NULL;
    Class **permitted = NULL;
    for (unsigned i = 0; i < list.count; i++) {
        Class *subclass = resolve_class(thread, list.file, read_u2(list.indices + 2 * i));
        if (exception_is(thread, EXC_VIRTUAL_MACHINE)) {
            arrfree(permitted);
            return NULL;
        }
        exception_take(thread);
        if (subclass && !class_is_array(subclass))
            arrput(permitted, subclass);
    }
    return jni_local(thread, class_array_from_list(thread, permitted));
}

JNIEXPORT jobjectArray JVM_GetClassSigners(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    Object *signers = field_load(jni_object(class), library_fields.mirror_signers);
    return jni_local(thread, signers ? object_clone(thread, signers) : NULL);
}

JNIEXPORT void JVM_SetClassSigners(JNIEnv *env, jclass class, jobjectArray signers) {
    ENTER_VM(env);
    if (jni_class(class)->file)
        field_store(jni_object(class), library_fields.mirror_signers, jni_object(signers));
}

JNIEXPORT jobject JVM_GetProtectionDomain(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    return jni_local(thread, field_load(jni_object(class), classlib_layout.mirror_protection_domain));
}

JNIEXPORT jstring JVM_GetClassSignature(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    const ClassFile *file = jni_class(class)->file;
    return jni_local(thread, file ? signature_string(thread, file, file->attributes) : NULL);
}

JNIEXPORT jbyteArray JVM_GetClassAnnotations(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    const ClassFile *file = jni_class(class)->file;
    return jni_local(thread, file ? attribute_array(thread, file, file->attributes, ANNOTATIONS) : NULL);
}

JNIEXPORT jbyteArray JVM_GetClassTypeAnnotations(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    const ClassFile *file = jni_class(class)->file;
    return jni_local(thread, file ? attribute_array(thread, file, file->attributes, TYPE_ANNOTATIONS) : NULL);
}
