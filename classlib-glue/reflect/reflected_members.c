/* Field, Method and Constructor objects. Each names its member by class and `slot`, the member's place in
 * the class file. */
#include "classlib-glue/library.h"
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/descriptor.h"
#include "vm/link/resolve.h"
#include "vm/object/string.h"

enum {
    MEMBER_MODIFIERS = JVM_ACC_PUBLIC | JVM_ACC_PRIVATE | JVM_ACC_PROTECTED | JVM_ACC_STATIC | JVM_ACC_FINAL |
                       JVM_ACC_SYNTHETIC,
    FIELD_MODIFIERS = MEMBER_MODIFIERS | JVM_ACC_VOLATILE | JVM_ACC_TRANSIENT | JVM_ACC_ENUM,
    METHOD_MODIFIERS = MEMBER_MODIFIERS | JVM_ACC_SYNCHRONIZED | JVM_ACC_BRIDGE | JVM_ACC_VARARGS |
                       JVM_ACC_NATIVE | JVM_ACC_ABSTRACT | JVM_ACC_STRICT,
};

int32_t method_modifiers(const Method *method) {
    return method->info->access & METHOD_MODIFIERS;
}

int32_t field_modifiers(const Field *field) {
    return field->info->access & FIELD_MODIFIERS;
}

bool field_is_trusted_final(const Field *field) {
    return field->info->access & JVM_ACC_FINAL &&
           (field_is_static(field) || field->holder->is_hidden || class_is_record(field->holder));
}

/* Method and Constructor each declare these fields for themselves. */
typedef struct ExecutableOffsets {
    uint32_t class, slot, modifiers, parameter_types, exception_types, signature;
    uint32_t annotations, parameter_annotations;
} ExecutableOffsets;

#define EXECUTABLE_OFFSETS(prefix)                                                       \
    ((ExecutableOffsets){                                                                \
        .class = library_fields.prefix##_class,                                          \
        .slot = library_fields.prefix##_slot,                                            \
        .modifiers = library_fields.prefix##_modifiers,                                  \
        .parameter_types = library_fields.prefix##_parameter_types,                      \
        .exception_types = library_fields.prefix##_exception_types,                      \
        .signature = library_fields.prefix##_signature,                                  \
        .annotations = library_fields.prefix##_annotations,                              \
        .parameter_annotations = library_fields.prefix##_parameter_annotations,          \
    })

static ExecutableOffsets executable_offsets(const Object *executable) {
    bool is_method = object_class(executable) == library_class_if_loaded(LIB_METHOD);
    return is_method ? EXECUTABLE_OFFSETS(method) : EXECUTABLE_OFFSETS(constructor);
}

static Array *exception_classes(Thread *thread, const MemberInfo *method) {
    Bytes list = member_attribute(method, "Exceptions");
    Array *array = class_array_new(thread, list.data ? read_u2(list.data) : 0);
    for (int32_t i = 0; array && i < array->length; i++) {
        Class *class = resolve_class(thread, method->file, read_u2(list.data + 2 + 2 * i));
        if (!class)
            return NULL;
        element_store(array, i, class->mirror);
    }
    return array;
}

static bool store_attribute(Thread *thread, Object *object, uint32_t offset, const MemberInfo *info,
                            const char *name) {
    return store_made(thread, object, offset, attribute_array(thread, info->file, info->attributes, name));
}

bool reflected_fill_annotations(Thread *thread, Object *member) {
    if (object_class(member) == library_class_if_loaded(LIB_FIELD))
        return store_attribute(thread, member, library_fields.field_annotations,
                               reflected_field(member)->info, ANNOTATIONS);
    const Method *method = reflected_method(member);
    ExecutableOffsets offsets = executable_offsets(member);
    return store_attribute(thread, member, offsets.annotations, method->info, ANNOTATIONS) &&
           store_attribute(thread, member, offsets.parameter_annotations, method->info,
                           "RuntimeVisibleParameterAnnotations") &&
           (method_is_constructor(method) ||
            store_attribute(thread, member, library_fields.method_annotation_default, method->info,
                            "AnnotationDefault"));
}

static bool fill_executable(Thread *thread, Object *object, const Method *method) {
    ExecutableOffsets offsets = executable_offsets(object);
    const Class *holder = method->holder;
    const MemberInfo *info = method->info;
    field_store(object, offsets.class, holder->mirror);
    FIELD_AT(int32_t, object, offsets.slot) = (int32_t)(info - info->file->methods);
    FIELD_AT(int32_t, object, offsets.modifiers) = method_modifiers(method);
    return store_made(thread, object, offsets.parameter_types,
                      parameter_classes(thread, holder->loader, info->descriptor)) &&
           store_made(thread, object, offsets.exception_types, exception_classes(thread, info)) &&
           store_made(thread, object, offsets.signature,
                      signature_string(thread, info->file, info->attributes)) &&
           reflected_fill_annotations(thread, object);
}

static bool fill_method(Thread *thread, Object *object, const Method *method) {
    const MemberInfo *info = method->info;
    return store_made(
               thread, object, library_fields.method_return_type,
               descriptor_mirror(thread, method->holder->loader, descriptor_result(info->descriptor))) &&
           store_made(thread, object, library_fields.method_name, string_intern_symbol(thread, info->name));
}

Object *method_to_reflected(Thread *thread, const Method *method) {
    bool is_constructor = method_is_constructor(method);
    Object *object = library_instance_new(thread, is_constructor ? LIB_CONSTRUCTOR : LIB_METHOD);
    if (!object || !fill_executable(thread, object, method))
        return NULL;
    return is_constructor || fill_method(thread, object, method) ? object : NULL;
}

Object *field_to_reflected(Thread *thread, const Field *field) {
    Object *object = library_instance_new(thread, LIB_FIELD);
    if (!object)
        return NULL;
    const Class *holder = field->holder;
    const MemberInfo *info = field->info;
    field_store(object, library_fields.field_class, holder->mirror);
    FIELD_AT(int32_t, object, library_fields.field_slot) = (int32_t)(field - holder->fields);
    FIELD_AT(int32_t, object, library_fields.field_modifiers) = field_modifiers(field);
    FIELD_AT(bool, object, library_fields.field_trusted_final) = field_is_trusted_final(field);
    bool is_filled =
        store_made(thread, object, library_fields.field_name, string_intern_symbol(thread, info->name)) &&
        store_made(thread, object, library_fields.field_type,
                   descriptor_mirror(thread, holder->loader, info->descriptor->text)) &&
        store_made(thread, object, library_fields.field_signature,
                   signature_string(thread, info->file, info->attributes)) &&
        reflected_fill_annotations(thread, object);
    return is_filled ? object : NULL;
}

Method *reflected_method(const Object *executable) {
    ExecutableOffsets offsets = executable_offsets(executable);
    Class *holder = mirror_class(field_load(executable, offsets.class));
    return &holder->methods[FIELD_AT(int32_t, executable, offsets.slot)];
}

Field *reflected_field(const Object *field) {
    Class *holder = mirror_class(field_load(field, library_fields.field_class));
    return &holder->fields[FIELD_AT(int32_t, field, library_fields.field_slot)];
}

Array *reflected_parameter_types(const Object *executable) {
    return (Array *)field_load(executable, executable_offsets(executable).parameter_types);
}
