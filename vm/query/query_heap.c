/* Queries that read the heap. The compiler may ask from a path that can never run, so each one checks the
 * types of the objects that it is given. */
#include "vm/object/string.h"
#include "vm/query/answers.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/handles.h"
#include "vm/link/class_init.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/query/disclosure.h"
#include "vm/support/containers.h"
#include "vm/support/prefix.h"

static bool is_library_class(const Class *class, const Symbol *name) {
    return class->name == name && class->loader == &boot_loader;
}

static bool is_call_site_target(const Field *field) {
    return is_library_class(field->holder, SYMBOL("java/lang/invoke/CallSite")) &&
           field->offset == classlib_layout.call_site_target;
}

/* Reflection refuses to set the final fields of records and hidden classes, and the method handle
 * and foreign memory implementations, the Vector API, the boxes and String depend on theirs never changing.
 */
static bool has_trusted_finals(const Class *class) {
    if (class->is_hidden || (class->super && is_library_class(class->super, SYMBOL("java/lang/Record"))))
        return true;
    static const char *const prefixes[] = {
        "java/lang/invoke/",
        "jdk/internal/foreign/",
        "jdk/incubator/vector/",
        "java/lang/String",
        "java/lang/Integer",
        "java/lang/Long",
        "java/lang/Short",
        "java/lang/Character",
        "java/lang/Byte",
        "java/lang/Boolean",
        "java/lang/Float",
        "java/lang/Double",
        "java/util/concurrent/atomic/Atomic",
    };
    for (size_t i = 0; class->loader == &boot_loader && i < COUNT_OF(prefixes); i++) {
        if (starts_with(class->name->text, prefixes[i]))
            return true;
    }
    return false;
}

static bool is_trusted(const Field *field) {
    if (!(field->info->access & JVM_ACC_FINAL) || field->is_reassigned || is_call_site_target(field))
        return false;
    if (!field_is_static(field))
        return has_trusted_finals(field->holder);
    /* System.setOut and its like change final fields. */
    return !is_library_class(field->holder, SYMBOL("java/lang/System"));
}

FieldFacts answer_field(Query *query, const Field *field) {
    bool trusts = is_trusted(field);
    if (trusts && field->holder->file->major_version < STRICT_FINALS_VERSION)
        arrput(query->assumptions, ((Assumption){NOT_REASSIGNED, field}));
    return (FieldFacts){
        .holder = field->holder,
        .name = field->info->name->text,
        .descriptor = field->info->descriptor->text,
        .offset = field->offset,
        .type = field->type,
        .is_volatile = field->info->access & JVM_ACC_VOLATILE,
        .is_stable = field->info->marks & MARK_STABLE,
        .is_trusted = trusts,
    };
}

ObjectFacts answer_object(Query *query, Ref ref) {
    Object *object = ref_decode(ref);
    arrput(query->pinned, handle_new(object));
    Class *class = object_class(object);
    int32_t length = class_is_array(class) ? ((Array *)object)->length : 0;
    return (ObjectFacts){
        .class = class,
        .mirrored = class->shape == SHAPE_MIRROR ? mirror_class(object) : NULL,
        .length =
            length == 0 || disclosure_admits_length(query, (Array *)object) ? length : LENGTH_IS_WITHHELD,
    };
}

static bool is_default(Value value, JavaType type) {
    return type_size_shift(type) == 3 ? value.bits == 0 : value.i == 0;
}

static bool is_string_hash(const Field *field) {
    return field->holder == known_classes[KNOWN_STRING] && field->info->name == SYMBOL("hash");
}

static bool is_field_constant(Query *query, const Field *field, Ref holder, Value *result) {
    Object *object = ref_decode(holder);
    bool is_static = field_is_static(field);
    if (is_static ? !class_is_ready(field->holder) : !object_is_instance(object, field->holder))
        return false;
    if (is_call_site_target(field) && dependencies_is_unsteady(query->thread, object))
        return false;
    *result = value_load((const char *)object + field->offset, field->type);
    /* Whether or not it has been cached yet, so that kept code suits a run in which it has not. */
    if (is_string_hash(field)) {
        *result = int_value(result->i ?: string_hash_code(object));
        return true;
    }
    if (is_call_site_target(field) && result->ref) {
        arrput(query->assumptions, ((Assumption){CALL_SITE_TARGET, object, value_object(*result)}));
        return true;
    }
    if (is_static && is_trusted(field))
        return true;
    /* A default value may mean that the constructor, or whoever sets a stable field, has yet to do so. */
    if (is_default(*result, field->type))
        return is_trusted(field) && !(field->info->marks & MARK_STABLE) &&
               field->holder->loader == &boot_loader;
    return is_trusted(field) || field->info->marks & MARK_STABLE;
}

bool answer_constant_field(Query *query, const Field *field, Ref holder, Value *result) {
    return is_field_constant(query, field, holder, result) &&
           disclosure_admits_field(query, field, holder, *result);
}

bool answer_stable_element(Query *query, Ref ref, int32_t index, JavaType type, Value *result) {
    const Array *array = (const Array *)ref_decode(ref);
    const Class *class = object_class(&array->object);
    if (!class_is_array(class) || class->element_type != type || (uint32_t)index >= (uint32_t)array->length)
        return false;
    *result = value_load(array->data + ((size_t)index << type_size_shift(type)), type);
    return !is_default(*result, type) && disclosure_admits_element(query, ref, type, *result);
}

HandleLayout answer_handle_layout(void) {
    return (HandleLayout){
        .form = classlib_layout.method_handle_form,
        .entry = classlib_layout.lambda_form_entry,
        .target = classlib_layout.member_name_target,
        .mirror_class = classlib_layout.mirror_class,
        .referent = classlib_layout.reference_referent,
    };
}

static bool is_instance_of_named(const Object *object, const Symbol *name) {
    const Class *class = object ? object_class(object) : NULL;
    while (class && !is_library_class(class, name))
        class = class->super;
    return class != NULL;
}

Method *answer_member_target(Ref ref) {
    const Object *member = ref_decode(ref);
    if (!is_instance_of_named(member, SYMBOL("java/lang/invoke/MemberName")))
        return NULL;
    return FIELD_AT(Method *, member, classlib_layout.member_name_target);
}

/* A handle's form may be replaced later, but only by one that does the same. */
Method *answer_handle_target(Ref ref) {
    const Object *handle = ref_decode(ref);
    if (!is_instance_of_named(handle, SYMBOL("java/lang/invoke/MethodHandle")))
        return NULL;
    const Object *form = field_load(handle, classlib_layout.method_handle_form);
    return answer_member_target(ref_encode(field_load(form, classlib_layout.lambda_form_entry)));
}

bool answer_downcall(Ref ref, CShape *shape) {
    const Object *entry_point = ref_decode(ref);
    if (!is_instance_of_named(entry_point, SYMBOL("jdk/internal/foreign/abi/NativeEntryPoint")))
        return false;
    *shape = *FIELD_AT(const CShape *, entry_point, classlib_layout.entry_point_signature);
    return true;
}

static Field *field_named(const Class *class, const Symbol *name) {
    for (uint32_t i = 0; i < class->field_count; i++) {
        if (class->fields[i].info->name == name)
            return &class->fields[i];
    }
    return NULL;
}

Field *answer_string_field(StringField which) {
    return field_named(known_classes[KNOWN_STRING],
                       which == STRING_BYTES ? SYMBOL("value") : SYMBOL("coder"));
}

bool answer_box(const Class *class, BoxFacts *facts) {
    bool is_long = class->name == SYMBOL("java/lang/Long");
    const Class *keeper =
        loader_find_loaded(class->loader, is_long ? SYMBOL("java/lang/Long$LongCache")
                                                  : SYMBOL("java/lang/Integer$IntegerCache"));
    const Field *cache = keeper && class_is_ready(keeper) ? field_named(keeper, SYMBOL("cache")) : NULL;
    if (!cache)
        return false;
    *facts = (BoxFacts){field_named(class, SYMBOL("value")),
                        ref_encode(field_load(keeper->mirror, cache->offset))};
    return facts->value != NULL;
}
