/* Filling in a MemberName from a member, and the natives that read one back. */
#include "classlib-glue/invoke/member_name.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/link/known_classes.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"

int32_t member_name_flags(const Object *member_name) {
    return FIELD_AT(int32_t, member_name, library_fields.member_name_flags);
}

static void set_member(Object *member_name, const void *member, const Class *owner, int32_t flags,
                       uint8_t kind) {
    field_store(member_name, library_fields.member_name_class, owner->mirror);
    FIELD_AT(int32_t, member_name, library_fields.member_name_flags) = flags | kind
                                                                                   << MN_REFERENCE_KIND_SHIFT;
    FIELD_AT(const void *, member_name, classlib_layout.member_name_target) = member;
}

void member_name_set_call(Object *member_name, const Method *method, const Class *owner, uint8_t kind) {
    int32_t flags = method_modifiers(method);
    flags |= method_is_constructor(method) ? MN_IS_CONSTRUCTOR : MN_IS_METHOD;
    if (method->info->marks & MARK_CALLER_SENSITIVE)
        flags |= MN_CALLER_SENSITIVE;
    set_member(member_name, method, owner, flags, kind);
}

static uint8_t usual_call_kind(const Method *method) {
    if (method_is_static(method))
        return JVM_REF_invokeStatic;
    if (method->dispatch_index == NO_DISPATCH ||
        (method->info->access | method->holder->access) & JVM_ACC_FINAL)
        return JVM_REF_invokeSpecial;
    return class_is_interface(method->holder) ? JVM_REF_invokeInterface : JVM_REF_invokeVirtual;
}

void member_name_set_method(Object *member_name, const Method *method) {
    member_name_set_call(member_name, method, method->holder, usual_call_kind(method));
}

void member_name_set_field(Object *member_name, const Field *field, bool is_setter) {
    int32_t flags = field_modifiers(field) | MN_IS_FIELD;
    if (field_is_trusted_final(field))
        flags |= MN_TRUSTED_FINAL;
    uint8_t instance_kind = is_setter ? JVM_REF_putField : JVM_REF_getField;
    uint8_t static_kind = is_setter ? JVM_REF_putStatic : JVM_REF_getStatic;
    set_member(member_name, field, field->holder, flags,
               field_is_static(field) ? static_kind : instance_kind);
}

/* A signature-polymorphic method stands for no one member, so its MemberName stays empty. */
BUILTIN(HANDLE_NATIVES, "init", "(" MEMBER_NAME_TYPE "Ljava/lang/Object;)V", init_from_reflected) {
    Object *member_name = value_object(arguments[0]);
    const Object *reflected = value_object(arguments[1]);
    if (object_class(reflected) == library_class_if_loaded(LIB_FIELD))
        member_name_set_field(member_name, reflected_field(reflected), false);
    else if (!method_is_polymorphic(reflected_method(reflected)))
        member_name_set_method(member_name, reflected_method(reflected));
    return VOID_VALUE;
}

static bool fill_if_null(Thread *thread, Object *member_name, size_t offset, const Symbol *text) {
    return field_load(member_name, offset) ||
           store_made(thread, member_name, offset, string_intern_symbol(thread, text));
}

/* The type is given as a descriptor, which the library turns into a Class or a MethodType. */
BUILTIN(HANDLE_NATIVES, "expand", "(" MEMBER_NAME_TYPE ")V", expand) {
    Object *member_name = value_object(arguments[0]);
    const Field *field = member_name_field(member_name);
    const Method *method = member_name_method(member_name);
    if (!method) {
        throw_new(thread, EXC_INTERNAL, "nothing to expand");
        return VOID_VALUE;
    }
    bool is_field = member_name_flags(member_name) & MN_IS_FIELD;
    if (!field_load(member_name, library_fields.member_name_class))
        field_store(member_name, library_fields.member_name_class,
                    (is_field ? field->holder : method->holder)->mirror);
    const MemberInfo *info = is_field ? field->info : method->info;
    if (fill_if_null(thread, member_name, library_fields.member_name_name, info->name))
        fill_if_null(thread, member_name, library_fields.member_name_type, info->descriptor);
    return VOID_VALUE;
}

static const Field *checked_field(Thread *thread, Value argument, bool is_static) {
    const Object *member_name = value_object(argument);
    const Field *field = member_name_flags(member_name) & MN_IS_FIELD ? member_name_field(member_name) : NULL;
    if (field && field_is_static(field) == is_static)
        return field;
    throw_new(thread, EXC_INTERNAL, "%s field required", is_static ? "static" : "non-static");
    return NULL;
}

BUILTIN(HANDLE_NATIVES, "objectFieldOffset", "(" MEMBER_NAME_TYPE ")J", object_field_offset) {
    const Field *field = checked_field(thread, arguments[0], false);
    return long_value(field ? field->offset : 0);
}

BUILTIN(HANDLE_NATIVES, "staticFieldOffset", "(" MEMBER_NAME_TYPE ")J", static_field_offset) {
    const Field *field = checked_field(thread, arguments[0], true);
    return long_value(field ? field->offset : 0);
}

BUILTIN(HANDLE_NATIVES, "staticFieldBase", "(" MEMBER_NAME_TYPE ")Ljava/lang/Object;", static_field_base) {
    const Field *field = checked_field(thread, arguments[0], true);
    return object_value(field ? field->holder->mirror : NULL);
}

/* For the library's assertions: a field's offset and class, or a method's dispatch index and MemberName. */
BUILTIN(HANDLE_NATIVES, "getMemberVMInfo", "(" MEMBER_NAME_TYPE ")Ljava/lang/Object;", get_member_vm_info) {
    const Object *member_name = value_object(arguments[0]);
    uint8_t kind = member_name_kind(member_name);
    int64_t index = NO_DISPATCH;
    const Object *target = member_name;
    if (member_name_flags(member_name) & MN_IS_FIELD) {
        index = member_name_field(member_name)->offset;
        target = member_name_field(member_name)->holder->mirror;
    } else if (kind == JVM_REF_invokeVirtual || kind == JVM_REF_invokeInterface) {
        index = member_name_method(member_name)->dispatch_index;
    }
    Object *boxed_index;
    Array *info = array_new_of(thread, known_classes[KNOWN_OBJECT], 2);
    if (!info || !value_box(thread, TYPE_LONG, long_value(index), &boxed_index))
        return VOID_VALUE;
    element_store(info, 0, boxed_index);
    element_store(info, 1, target);
    return object_value(info);
}

/* Lets the library assert that it agrees with the VM on these. */
BUILTIN(HANDLE_NATIVES, "getNamedCon", "(I[Ljava/lang/Object;)I", get_named_constant) {
#define NAMED(constant) {#constant, constant}
    static const struct {
        const char *name;
        int32_t value;
    } constants[] = {
        NAMED(MN_IS_METHOD),
        NAMED(MN_IS_CONSTRUCTOR),
        NAMED(MN_IS_FIELD),
        NAMED(MN_IS_TYPE),
        NAMED(MN_CALLER_SENSITIVE),
        NAMED(MN_TRUSTED_FINAL),
        NAMED(MN_SEARCH_INTERFACES),
        NAMED(MN_SEARCH_SUPERCLASSES),
        NAMED(MN_REFERENCE_KIND_SHIFT),
        NAMED(MN_REFERENCE_KIND_MASK),
    };
#undef NAMED
    uint32_t which = (uint32_t)arguments[0].i;
    if (which >= COUNT_OF(constants))
        return int_value(0);
    element_store((Array *)value_object(arguments[1]), 0, string_from_text(thread, constants[which].name));
    return int_value(constants[which].value);
}
