/* Making Methods, and looking up members by name (JVMS 5.4.3.2 to 5.4.3.4). */
#include "vm/link/member.h"

#include "vm/classfile/descriptor.h"
#include "vm/code/stubs.h"
#include "vm/link/loader.h"
#include "vm/link/member_index.h"
#include "vm/link/selection.h"
#include "vm/support/prefix.h"

#include <string.h>

/* Methods with the same argument types share one list. No argument is TYPE_VOID, which is zero, so a list
 * can be interned as a symbol. The commonest kind needs no look-up at all. */
static const JavaType *share_types(const JavaType *types, size_t count) {
    static const JavaType only_references[] = {[0 ... MAX_PARAMETERS] = TYPE_REFERENCE};
    if (memcmp(types, only_references, count) == 0)
        return only_references;
    return (const JavaType *)symbol_intern((const char *)types, count)->text;
}

void method_init(Method *method, Class *holder, const MemberInfo *info) {
    JavaType types[1 + MAX_PARAMETERS];
    size_t count = 0;
    if (!(info->access & JVM_ACC_STATIC))
        types[count++] = TYPE_REFERENCE;
    count += (size_t)descriptor_parameters(info->descriptor, types + count);

    atomic_init(&method->entry, (const void *)compiled_to_interpreted);
    method->holder = holder;
    method->info = info;
    method->dispatch_index = NO_DISPATCH;
    method->argument_count = (uint16_t)count;
    method->argument_types = share_types(types, count);
    method->result_type = type_of_letter(*descriptor_result(info->descriptor));
}

bool method_is_stock(const Method *method) {
    return method->holder->loader == &boot_loader &&
           (!method->info->file->is_transformed || method_is_native(method));
}

static int find_member(const Class *class, IndexKind kind, const Symbol *name, const Symbol *descriptor) {
    uint32_t count = kind == INDEX_FIELDS ? class->field_count : class->method_count;
    if (count == 0)
        return -1;
    if (UNLIKELY(count > MAX_SCANNED_MEMBERS)) {
        const IndexEntry *match = member_index_find(class, kind, name, descriptor).first;
        return match ? (int)match->position : -1;
    }
    const MemberInfo *infos = kind == INDEX_FIELDS ? class->file->fields : class->file->methods;
    for (uint32_t i = 0; i < count; i++)
        if (infos[i].name == name && infos[i].descriptor == descriptor)
            return (int)i;
    return -1;
}

Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    int index = find_member(class, INDEX_FIELDS, name, descriptor);
    return index < 0 ? NULL : &class->fields[index];
}

Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    int index = find_member(class, INDEX_METHODS, name, descriptor);
    return index < 0 ? NULL : &class->methods[index];
}

static bool interface_has_field(const Class *interface, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < interface->all_interface_count; i++)
        if (class_declared_field(interface->all_interfaces[i], name, descriptor))
            return true;
    return class_declared_field(interface, name, descriptor);
}

/* The search enters only a supertype that has the field, so it visits no diamond of interfaces twice. */
static const Class *next_to_search(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (interface_has_field(class->interfaces[i], name, descriptor))
            return class->interfaces[i];
    return class->super;
}

Field *class_find_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (; class; class = next_to_search(class, name, descriptor)) {
        Field *field = class_declared_field(class, name, descriptor);
        if (field)
            return field;
    }
    return NULL;
}

Method *class_find_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (const Class *holder = class; holder; holder = holder->super) {
        Method *method = class_declared_method(holder, name, descriptor);
        if (method && class_inherits(class, method))
            return method;
    }
    return select_in_interfaces(class, name, descriptor).method;
}

static bool may_declare_polymorphic(const Class *class) {
    return class->loader == &boot_loader && (class->name == SYMBOL("java/lang/invoke/MethodHandle") ||
                                             class->name == SYMBOL("java/lang/invoke/VarHandle"));
}

bool method_is_polymorphic(const Method *method) {
    const uint16_t required = JVM_ACC_NATIVE | JVM_ACC_VARARGS;
    return (method->info->access & required) == required && may_declare_polymorphic(method->holder) &&
           starts_with(method->info->descriptor->text, "([Ljava/lang/Object;)");
}

Method *class_find_polymorphic_method(const Class *class, const Symbol *name) {
    while (class && !may_declare_polymorphic(class))
        class = class->super;
    for (uint32_t i = 0; class && i < class->method_count; i++)
        if (class->methods[i].info->name == name && method_is_polymorphic(&class->methods[i]))
            return &class->methods[i];
    return NULL;
}
