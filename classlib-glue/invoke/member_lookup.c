/* Finding the members that MethodHandles.Lookup asks for, as an instruction in the lookup class would. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/invoke/member_name.h"
#include "classlib-glue/invoke/primitives.h"
#include "classlib-glue/library.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/descriptor.h"
#include "vm/link/class_init.h"
#include "vm/link/constraints.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/containers.h"
#include "vm/thread/thread.h"

#include <string.h>

/* `text` is an stb_ds array. */
static void append_descriptor(char **text, const Object *mirror) {
    const Class *class = mirror_class(mirror);
    if (class_is_primitive(class)) {
        arrput(*text, type_letter(class->element_type));
        return;
    }
    if (!class_is_array(class))
        arrput(*text, 'L');
    memcpy(arraddnptr(*text, class->name->length), class->name->text, class->name->length);
    if (!class_is_array(class))
        arrput(*text, ';');
}

/* `type` is a Class, a MethodType or a descriptor. */
static const Symbol *descriptor_of(const Object *type) {
    if (object_class(type) == known_classes[KNOWN_STRING])
        return string_to_symbol(type);
    char *text = NULL;
    if (object_class(type) == known_classes[KNOWN_CLASS]) {
        append_descriptor(&text, type);
    } else {
        const Array *parameters = (const Array *)field_load(type, library_fields.method_type_parameters);
        arrput(text, '(');
        for (int32_t i = 0; i < parameters->length; i++)
            append_descriptor(&text, element_load(parameters, i));
        arrput(text, ')');
        append_descriptor(&text, field_load(type, library_fields.method_type_result));
    }
    const Symbol *descriptor = symbol_transient(text, arrlenu(text));
    arrfree(text);
    return descriptor;
}

typedef struct Query {
    Class *from; /* NULL if access is not checked. */
    Class *class;
    const Symbol *name, *descriptor;
    uint8_t kind;        /* JVM_REF_* */
    bool is_speculative; /* A failure is expected, and needs no exception. */
} Query;

/* The library checks access to fields, and words the error itself. */
static bool find_field(Thread *thread, const Query *query, Object *member_name) {
    Field *field = link_field(thread, NULL, query->class, query->name, query->descriptor);
    if (!field || (query->from && !constrain_field(thread, query->from, field)))
        return false;
    member_name_set_field(member_name, field,
                          query->kind == JVM_REF_putField || query->kind == JVM_REF_putStatic);
    return true;
}

static uint8_t opcode_of(uint8_t kind) {
    switch (kind) {
    case JVM_REF_invokeVirtual: return JVM_OPC_invokevirtual;
    case JVM_REF_invokeStatic: return JVM_OPC_invokestatic;
    case JVM_REF_invokeInterface: return JVM_OPC_invokeinterface;
    default: return JVM_OPC_invokespecial;
    }
}

/* Of the polymorphic methods only the primitives have a Method for each type: the library builds invoke and
 * its like itself. Start-up makes many speculative lookups, which are spared the making of an error. */
static bool is_worth_linking(const Query *query) {
    const Method *method = class_find_method(query->class, query->name, query->descriptor);
    if (!method)
        method = class_find_polymorphic_method(query->class, query->name);
    if (!method)
        return !query->is_speculative;
    return !method_is_polymorphic(method) || method_is_primitive(method);
}

static bool find_method(Thread *thread, const Query *query, Object *member_name) {
    if (!is_worth_linking(query))
        return false;
    uint8_t opcode = opcode_of(query->kind);
    CallTarget target;
    if (!link_call(thread, query->from, query->class, query->name, query->descriptor, opcode, &target))
        return false;
    const Method *method = target.method;
    if (opcode == JVM_OPC_invokespecial)
        member_name_set_call(member_name, method, method->holder, JVM_REF_invokeSpecial);
    else if (opcode == JVM_OPC_invokevirtual && class_is_interface(method->holder))
        member_name_set_call(member_name, method, query->class, JVM_REF_invokeVirtual);
    else
        member_name_set_method(member_name, method);
    return true;
}

/* Returns false, with or without an exception pending, if the member cannot be had. */
static bool find_member(Thread *thread, Object *member_name, Class *from, bool is_speculative) {
    const Object *mirror = field_load(member_name, library_fields.member_name_class);
    const Object *name = field_load(member_name, library_fields.member_name_name);
    const Object *type = field_load(member_name, library_fields.member_name_type);
    if (!mirror || !name || !type) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "nothing to resolve");
        return false;
    }
    Class *class = mirror_class(mirror);
    if (class_is_primitive(class) || (class->file && !class_link(thread, class)))
        return false;
    Query query = {.from = from,
                   .class = class,
                   .name = string_to_symbol(name),
                   .descriptor = descriptor_of(type),
                   .kind = member_name_kind(member_name),
                   .is_speculative = is_speculative};
    return (member_name_flags(member_name) & MN_IS_FIELD ? find_field : find_method)(thread, &query,
                                                                                     member_name);
}

BUILTIN(HANDLE_NATIVES, "resolve", "(" MEMBER_NAME_TYPE "Ljava/lang/Class;IZ)" MEMBER_NAME_TYPE, resolve) {
    Object *member_name = value_object(arguments[0]);
    /* A public lookup acts for no class, so it binds no loader. The library checks its access. */
    enum { UNCONDITIONAL_MODE = 0x20 };
    bool has_caller = arguments[1].ref && arguments[2].i != UNCONDITIONAL_MODE;
    Class *from = has_caller ? value_class(arguments[1]) : NULL;
    bool is_speculative = arguments[3].i;
    bool is_field = member_name_flags(member_name) & MN_IS_FIELD;
    if ((!is_field && member_name_method(member_name)) ||
        find_member(thread, member_name, from, is_speculative))
        return arguments[0];
    if (is_speculative && exception_is(thread, EXC_LINKAGE))
        exception_take(thread);
    else if (!is_speculative && !thread->exception)
        throw_new(thread, is_field ? EXC_NO_SUCH_FIELD : EXC_NO_SUCH_METHOD, "%s resolution failed",
                  is_field ? "field" : "method");
    return object_value(NULL);
}

typedef struct Search {
    const Symbol *name, *descriptor; /* NULL matches any. */
    int32_t flags;
    int32_t count; /* Of the matches so far, less those to skip. */
    const Array *results;
} Search;

/* Counts a match, and returns the MemberName to fill in if it falls within the results. */
static Object *search_offer(Search *search, const MemberInfo *info, int32_t kind_flag) {
    if (!(search->flags & kind_flag) || (search->name && search->name != info->name) ||
        (search->descriptor && search->descriptor != info->descriptor))
        return NULL;
    int32_t place = search->count++;
    return place >= 0 && place < search->results->length ? element_load(search->results, place) : NULL;
}

static void search_class(Search *search, const Class *class) {
    for (uint32_t i = 0; i < class->field_count; i++) {
        Object *result = search_offer(search, class->fields[i].info, MN_IS_FIELD);
        if (result)
            member_name_set_field(result, &class->fields[i], false);
    }
    for (uint32_t i = 0; i < class->method_count; i++) {
        const Method *method = &class->methods[i];
        if (method->info->name == SYMBOL("<clinit>"))
            continue;
        int32_t kind_flag = method_is_constructor(method) ? MN_IS_CONSTRUCTOR : MN_IS_METHOD;
        Object *result = search_offer(search, method->info, kind_flag);
        if (result)
            member_name_set_method(result, method);
    }
}

static const Symbol *optional_symbol(Value string) {
    return string.ref ? string_to_symbol(value_object(string)) : NULL;
}

/* Returns the number of matches after the skipped ones, which may be more than the results hold. */
BUILTIN(HANDLE_NATIVES, "getMembers",
        "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;ILjava/lang/Class;I[" MEMBER_NAME_TYPE ")I",
        get_members) {
    if (!arguments[0].ref || !arguments[6].ref)
        return int_value(-1);
    const Class *class = value_class(arguments[0]);
    Search search = {.name = optional_symbol(arguments[1]),
                     .descriptor = optional_symbol(arguments[2]),
                     .flags = arguments[3].i,
                     .count = -arguments[5].i,
                     .results = (const Array *)value_object(arguments[6])};
    search_class(&search, class);
    search.flags &= ~MN_IS_CONSTRUCTOR;
    if (search.flags & MN_SEARCH_SUPERCLASSES) {
        for (const Class *super = class->super; super; super = super->super)
            search_class(&search, super);
    }
    if (search.flags & MN_SEARCH_INTERFACES) {
        for (uint32_t i = 0; i < class->all_interface_count; i++)
            search_class(&search, class->all_interfaces[i]);
    }
    return int_value(search.count > 0 ? search.count : 0);
}
