/* Method types, method handles, dynamic constants and call sites (JVMS 5.4.3.5 and 5.4.3.6). The VM resolves
 * the classes and static arguments, and MethodHandleNatives does the rest. Nothing is cached here. */
#include "classlib-glue/invoke/invoke_hooks.h"

#include "classlib-glue/invoke/member_name.h"
#include "classlib-glue/invoke/primitives.h"
#include "classlib-glue/reflect/class_data.h"
#include "classlib-glue/reflect/reflection.h"
#include "classlib-glue/releases/release.h"
#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"
#include "vm/interp/call.h"
#include "vm/link/access.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/thread/safepoint.h"

#include <stdlib.h>

#define OBJECT "Ljava/lang/Object;"
#define MEMBER_REFERENCE "Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;" OBJECT
/* The descriptor of a method that takes the arguments of a bootstrap, and then `rest`. */
#define BOOTSTRAP_CALL(rest) \
    (release->links_with_pool_index ? "(" OBJECT "I" OBJECT OBJECT OBJECT OBJECT rest : "(" OBJECT OBJECT OBJECT OBJECT OBJECT rest)

/* NULL with an exception pending if it throws. */
static Object *call_library(Thread *thread, const char *name, const char *descriptor,
                            const Value *arguments) {
    Class *natives = library_class(thread, LIB_METHOD_HANDLE_NATIVES);
    if (!natives)
        return NULL;
    Value result = call_named(thread, natives, name, descriptor, arguments);
    return thread->exception ? NULL : value_object(result);
}

static bool check_usable(Thread *thread, Class *from, Class *class) {
    return class_is_primitive(class) || link_class_access(thread, from, class);
}

static Object *link_field_type(Thread *thread, Class *from, const char *at) {
    Class *class = class_load_descriptor(thread, from->loader, at);
    return class && check_usable(thread, from, class) ? class->mirror : NULL;
}

Object *link_method_type(Thread *thread, Class *from, const Symbol *descriptor) {
    const Array *parameters = parameter_classes(thread, from->loader, descriptor);
    if (!parameters)
        return NULL;
    for (int32_t i = 0; i < parameters->length; i++) {
        if (!check_usable(thread, from, mirror_class(element_load(parameters, i))))
            return NULL;
    }
    const Object *result = link_field_type(thread, from, descriptor_result(descriptor));
    if (!result)
        return NULL;
    return call_library(thread, "findMethodHandleType",
                        "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;",
                        (Value[]){object_value(result), object_value(parameters)});
}

/* A MethodType or a Class. */
static Object *link_type(Thread *thread, Class *from, const Symbol *descriptor) {
    return descriptor->text[0] == '(' ? link_method_type(thread, from, descriptor)
                                      : link_field_type(thread, from, descriptor->text);
}

/* A Methodref must name a class, and an InterfaceMethodref an interface. */
static bool check_owner_kind(Thread *thread, const ClassFile *from, unsigned handle_index,
                             const Class *owner) {
    unsigned member_index = pool_method_handle(from, handle_index).member_index;
    uint8_t tag = pool_tag(from, member_index);
    bool is_interface = class_is_interface(owner);
    if (tag == JVM_CONSTANT_Fieldref || (tag == JVM_CONSTANT_InterfaceMethodref) == is_interface)
        return true;
    static const char *const tag_names[] = {"CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"};
    PoolMember member = pool_member(from, member_index);
    char *method = describe_method(NULL, member.name, member.descriptor);
    throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE,
              "Inconsistent constant pool data in classfile for class %s. "
              "Method '%s' at index %u is %s and should be %s",
              owner->name->text, method, handle_index, tag_names[!is_interface], tag_names[is_interface]);
    free(method);
    return false;
}

/* A handle's member is resolved before its type, so a missing member is the error if both fail. */
static const Object *link_member_type(Thread *thread, Class *from, Class *owner, PoolMember member) {
    const Object *type = link_type(thread, from, member.descriptor);
    Object *error = exception_take(thread);
    if (error && member_exists(thread, owner, member.name, member.descriptor))
        thread->exception = error;
    return type;
}

Object *link_method_handle(Thread *thread, const ClassFile *from, unsigned index) {
    PoolMethodHandle handle = pool_method_handle(from, index);
    PoolMember member = pool_member(from, handle.member_index);
    Class *owner = resolve_class(thread, from, member.owner);
    if (!owner || !check_owner_kind(thread, from, index, owner))
        return NULL;
    const Object *type = link_member_type(thread, from->class, owner, member);
    const Object *name = type ? string_intern_symbol(thread, member.name) : NULL;
    if (!name)
        return NULL;
    Value arguments[] = {object_value(from->class->mirror), int_value(handle.kind),
                         object_value(owner->mirror), object_value(name), object_value(type)};
    return call_library(thread, "linkMethodHandleConstant",
                        "(" MEMBER_REFERENCE ")Ljava/lang/invoke/MethodHandle;", arguments);
}

static JavaType constant_type(const ClassFile *file, unsigned index) {
    switch (pool_tag(file, index)) {
    case JVM_CONSTANT_Integer: return TYPE_INT;
    case JVM_CONSTANT_Long: return TYPE_LONG;
    case JVM_CONSTANT_Float: return TYPE_FLOAT;
    case JVM_CONSTANT_Double: return TYPE_DOUBLE;
    case JVM_CONSTANT_Dynamic: return type_of_letter(pool_member(file, index).descriptor->text[0]);
    default: return TYPE_REFERENCE;
    }
}

/* NULL with nothing pending if there are none. */
static Array *link_static_arguments(Thread *thread, const ClassFile *from, BootstrapMethod bootstrap) {
    if (bootstrap.argument_count == 0)
        return NULL;
    Array *array = array_new_of(thread, known_classes[KNOWN_OBJECT], bootstrap.argument_count);
    for (int32_t i = 0; array && i < array->length; i++) {
        unsigned index = read_u2(bootstrap.arguments + 2 * i);
        Value value;
        Object *box;
        if (!resolve_constant(thread, from, index, &value) ||
            !value_box(thread, constant_type(from, index), value, &box))
            return NULL;
        element_store(array, i, box);
    }
    return array;
}

/* The arguments that linkCallSite and linkDynamicConstant share. Only a call site has the last. */
enum {
    BOOT_CALLER,
    BOOT_INDEX,
    BOOT_METHOD,
    BOOT_NAME,
    BOOT_TYPE,
    BOOT_ARGUMENTS,
    BOOT_APPENDIX,
    BOOT_COUNT
};

/* Where there is no index, the caller takes its place. */
static size_t first_bootstrap_argument(void) {
    return release->links_with_pool_index ? BOOT_CALLER : BOOT_INDEX;
}

static bool prepare_bootstrap(Thread *thread, const ClassFile *from, unsigned index,
                              Value arguments[BOOT_COUNT]) {
    /* A dynamic constant among its own static arguments recurses here with no Java frame in between. */
    if (!thread_check_stack(thread, (uintptr_t)__builtin_frame_address(0)))
        return false;
    PoolMember entry = pool_member(from, index);
    BootstrapMethod bootstrap = pool_bootstrap_method(from, entry.owner);
    arguments[BOOT_INDEX] = int_value((int32_t)index);
    arguments[first_bootstrap_argument()] = object_value(from->class->mirror);
    if (!resolve_constant(thread, from, bootstrap.handle_index, &arguments[BOOT_METHOD]))
        return false;
    arguments[BOOT_NAME] = object_value(string_intern_symbol(thread, entry.name));
    if (!thread->exception)
        arguments[BOOT_TYPE] = object_value(link_type(thread, from->class, entry.descriptor));
    if (!thread->exception)
        arguments[BOOT_ARGUMENTS] = object_value(link_static_arguments(thread, from, bootstrap));
    return !thread->exception;
}

/* Only an Error comes out of resolution as it is. Returns false. */
static bool fail_bootstrap(Thread *thread) {
    if (!exception_is(thread, EXC_ERROR))
        throw_caused(thread, EXC_BOOTSTRAP_METHOD, NULL);
    return false;
}

bool link_dynamic_constant(Thread *thread, const ClassFile *from, unsigned index, Value *result) {
    Value arguments[BOOT_COUNT];
    if (!prepare_bootstrap(thread, from, index, arguments))
        return fail_bootstrap(thread);
    const Object *constant = call_library(thread, "linkDynamicConstant", BOOTSTRAP_CALL(")" OBJECT),
                                          arguments + first_bootstrap_argument());
    if (thread->exception)
        return fail_bootstrap(thread);
    JavaType type = constant_type(from, index);
    *result = object_value(constant);
    return type == TYPE_REFERENCE || value_unbox_as(thread, constant, type, result);
}

/* Calls a linker that returns an adapter's MemberName and leaves the appendix in its last argument. */
static bool link_adapter(Thread *thread, Class *from, const char *linker, const char *descriptor,
                         Value *arguments, size_t argument_count, CallTarget *target) {
    const Array *appendix = array_new_of(thread, known_classes[KNOWN_OBJECT], 1);
    if (!appendix)
        return false;
    arguments[argument_count - 1] = object_value(appendix);
    const Object *member_name = call_library(thread, linker, descriptor, arguments);
    if (!member_name)
        return false;
    Method *adapter = member_name_method(member_name);
    *target = (CallTarget){.kind = CALL_STATIC, .method = adapter, .appendix = element_load(appendix, 0)};
    return adapter->holder->is_permanent || class_retain(thread, from, adapter->holder->mirror);
}

bool link_call_site(Thread *thread, const ClassFile *from, unsigned index, CallTarget *target) {
    Value arguments[BOOT_COUNT];
    size_t first = first_bootstrap_argument();
    if (prepare_bootstrap(thread, from, index, arguments) &&
        link_adapter(thread, from->class, "linkCallSite", BOOTSTRAP_CALL("[" OBJECT ")" MEMBER_NAME_TYPE),
                     arguments + first, BOOT_COUNT - first, target))
        return true;
    return fail_bootstrap(thread);
}

bool link_polymorphic(Thread *thread, Class *from, Method *method, const Symbol *descriptor,
                      CallTarget *target) {
    if (method_is_primitive(method))
        return primitive_link(thread, method, descriptor, target);
    const Object *type = link_method_type(thread, from, descriptor);
    const Object *name = type ? string_intern_symbol(thread, method->info->name) : NULL;
    if (!name)
        return false;
    Value arguments[] = {object_value(from->mirror),
                         int_value(JVM_REF_invokeVirtual),
                         object_value(method->holder->mirror),
                         object_value(name),
                         object_value(type),
                         VOID_VALUE};
    return link_adapter(thread, from, "linkMethod", "(" MEMBER_REFERENCE "[" OBJECT ")" MEMBER_NAME_TYPE,
                        arguments, COUNT_OF(arguments), target);
}
