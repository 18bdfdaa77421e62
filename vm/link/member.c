/* Making Methods, and looking up members by name (JVMS 5.4.3.2 to 5.4.3.4). */
#include "vm/link/member.h"

#include "vm/classfile/descriptor.h"
#include "vm/code/stubs.h"
#include "vm/link/loader.h"
#include "vm/link/selection.h"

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

static int find_info(const MemberInfo *infos, uint32_t count, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < count; i++)
        if (infos[i].name == name && infos[i].descriptor == descriptor)
            return (int)i;
    return -1;
}

Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    int index = class->file ? find_info(class->file->fields, class->field_count, name, descriptor) : -1;
    return index < 0 ? NULL : &class->fields[index];
}

Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    int index = class->file ? find_info(class->file->methods, class->method_count, name, descriptor) : -1;
    return index < 0 ? NULL : &class->methods[index];
}

Field *class_find_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (; class; class = class->super) {
        Field *field = class_declared_field(class, name, descriptor);
        for (uint32_t i = 0; !field && i < class->interface_count; i++)
            field = class_find_field(class->interfaces[i], name, descriptor);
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
    static const char parameters[] = "([Ljava/lang/Object;)";
    const uint16_t required = JVM_ACC_NATIVE | JVM_ACC_VARARGS;
    return (method->info->access & required) == required && may_declare_polymorphic(method->holder) &&
           strncmp(method->info->descriptor->text, parameters, sizeof parameters - 1) == 0;
}

Method *class_find_polymorphic_method(const Class *class, const Symbol *name) {
    while (class && !may_declare_polymorphic(class))
        class = class->super;
    for (uint32_t i = 0; class && i < class->method_count; i++)
        if (class->methods[i].info->name == name && method_is_polymorphic(&class->methods[i]))
            return &class->methods[i];
    return NULL;
}
