/* Lists of a class's fields, methods, constructors and record components, and of a method's parameters.
 * All come in the class file's order. */
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/constant_pool.h"
#include "vm/jni/entry.h"
#include "vm/link/class_init.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/fatal.h"

#include <stdlib.h>

static Array *library_array_new(Thread *thread, LibraryClass element, int32_t length) {
    Class *class = library_class(thread, element);
    return class ? array_new_of(thread, class, length) : NULL;
}

/* `kind` is LIB_FIELD, LIB_METHOD or LIB_CONSTRUCTOR, here and below. */
static bool is_listed(const Class *class, uint32_t slot, LibraryClass kind, bool public_only) {
    const MemberInfo *info = kind == LIB_FIELD ? class->fields[slot].info : class->methods[slot].info;
    if (public_only && !(info->access & JVM_ACC_PUBLIC))
        return false;
    switch (kind) {
    case LIB_CONSTRUCTOR: return method_is_constructor(&class->methods[slot]);
    case LIB_METHOD: return info->name->text[0] != '<';
    default: return true;
    }
}

static Array *declared_members(Thread *thread, Class *class, LibraryClass kind, bool public_only) {
    if (class->file && !class_link(thread, class))
        return NULL;
    uint32_t slots = kind == LIB_FIELD ? class->field_count : class->method_count;
    int32_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++)
        count += is_listed(class, slot, kind, public_only);

    Array *array = library_array_new(thread, kind, count);
    int32_t filled = 0;
    for (uint32_t slot = 0; array && slot < slots; slot++) {
        if (!is_listed(class, slot, kind, public_only))
            continue;
        Object *member = kind == LIB_FIELD ? field_to_reflected(thread, &class->fields[slot])
                                           : method_to_reflected(thread, &class->methods[slot]);
        if (!member)
            return NULL;
        element_store(array, filled++, member);
    }
    return array;
}

JNIEXPORT jobjectArray JVM_GetClassDeclaredFields(JNIEnv *env, jclass class, jboolean public_only) {
    ENTER_VM(env);
    return jni_local(thread, declared_members(thread, jni_class(class), LIB_FIELD, public_only));
}

JNIEXPORT jobjectArray JVM_GetClassDeclaredMethods(JNIEnv *env, jclass class, jboolean public_only) {
    ENTER_VM(env);
    return jni_local(thread, declared_members(thread, jni_class(class), LIB_METHOD, public_only));
}

JNIEXPORT jobjectArray JVM_GetClassDeclaredConstructors(JNIEnv *env, jclass class, jboolean public_only) {
    ENTER_VM(env);
    return jni_local(thread, declared_members(thread, jni_class(class), LIB_CONSTRUCTOR, public_only));
}

JNIEXPORT jbyteArray JVM_GetFieldTypeAnnotations(JNIEnv *env, jobject reflected) {
    ENTER_VM(env);
    const Field *field = reflected_field(jni_object(reflected));
    return jni_local(thread,
                     attribute_array(thread, field->info->file, field->info->attributes, TYPE_ANNOTATIONS));
}

JNIEXPORT jbyteArray JVM_GetMethodTypeAnnotations(JNIEnv *env, jobject reflected) {
    ENTER_VM(env);
    const Method *method = reflected_method(jni_object(reflected));
    return jni_local(thread,
                     attribute_array(thread, method->info->file, method->info->attributes, TYPE_ANNOTATIONS));
}

/* `entry` is in a MethodParameters attribute, whose names the parser may not reject (JVMS 4.7.24). */
static Object *parameter_new(Thread *thread, Object *executable, int32_t index, const ClassFile *file,
                             const uint8_t *entry) {
    unsigned name = read_u2(entry);
    if (name && !pool_check_entry(thread, file, name, TAG(JVM_CONSTANT_Utf8)))
        return NULL;
    Object *parameter = library_instance_new(thread, LIB_PARAMETER);
    if (!parameter ||
        !store_made(thread, parameter, library_fields.parameter_name, pool_utf8_string(thread, file, name)))
        return NULL;
    field_store(parameter, library_fields.parameter_executable, executable);
    FIELD_AT(int32_t, parameter, library_fields.parameter_modifiers) = read_u2(entry + 2);
    FIELD_AT(int32_t, parameter, library_fields.parameter_index) = index;
    return parameter;
}

JNIEXPORT jobjectArray JVM_GetMethodParameters(JNIEnv *env, jobject reflected) {
    ENTER_VM(env);
    Object *executable = jni_object(reflected);
    const MemberInfo *info = reflected_method(executable)->info;
    Bytes list = member_attribute(info, "MethodParameters");
    if (!list.data)
        return NULL;
    Array *array = library_array_new(thread, LIB_PARAMETER, list.data[0]);
    for (int32_t i = 0; array && i < array->length; i++) {
        Object *parameter = parameter_new(thread, executable, i, info->file, list.data + 1 + 4 * i);
        if (!parameter)
            return NULL;
        element_store(array, i, parameter);
    }
    return jni_local(thread, array);
}

/* NULL with nothing pending if the record lacks the method. */
static Object *component_accessor(Thread *thread, const Class *record, const Symbol *name,
                                  const Symbol *type) {
    char *descriptor = format_text("()%s", type->text);
    const Method *accessor = class_find_method(record, name, symbol_transient_of(descriptor));
    free(descriptor);
    return accessor ? method_to_reflected(thread, accessor) : NULL;
}

/* Interned, unlike the signatures of classes and members. */
static Object *component_signature(Thread *thread, const ClassFile *file, const uint8_t *attributes) {
    Bytes signature = attribute_find(file, attributes, "Signature");
    return signature.data ? string_intern_symbol(thread, pool_utf8(file, read_u2(signature.data))) : NULL;
}

/* `entry` is a record_component_info (JVMS 4.7.30). */
static Object *component_new(Thread *thread, const ClassFile *file, const uint8_t *entry) {
    const Class *record = file->class;
    const Symbol *name = pool_utf8(file, read_u2(entry));
    const Symbol *type = pool_utf8(file, read_u2(entry + 2));
    const uint8_t *attributes = entry + 4;
    Object *component = library_instance_new(thread, LIB_RECORD_COMPONENT);
    if (!component)
        return NULL;
    field_store(component, library_fields.component_class, record->mirror);
    bool is_filled =
        store_made(thread, component, library_fields.component_name, string_intern_symbol(thread, name)) &&
        store_made(thread, component, library_fields.component_type,
                   descriptor_mirror(thread, record->loader, type->text)) &&
        store_made(thread, component, library_fields.component_accessor,
                   component_accessor(thread, record, name, type)) &&
        store_made(thread, component, library_fields.component_signature,
                   component_signature(thread, file, attributes)) &&
        store_made(thread, component, library_fields.component_annotations,
                   attribute_array(thread, file, attributes, ANNOTATIONS)) &&
        store_made(thread, component, library_fields.component_type_annotations,
                   attribute_array(thread, file, attributes, TYPE_ANNOTATIONS));
    return is_filled ? component : NULL;
}

JNIEXPORT jobjectArray JVM_GetRecordComponents(JNIEnv *env, jclass class) {
    ENTER_VM(env);
    Class *record = jni_class(class);
    const ClassFile *file = record->file;
    Bytes list = class_attribute(record, "Record");
    if (!list.data)
        return NULL;
    Array *array = library_array_new(thread, LIB_RECORD_COMPONENT, read_u2(list.data));
    const uint8_t *entry = list.data + 2;
    for (int32_t i = 0; array && i < array->length; i++, entry = record_component_after(entry)) {
        Object *component = component_new(thread, file, entry);
        if (!component)
            return NULL;
        element_store(array, i, component);
    }
    return jni_local(thread, array);
}
