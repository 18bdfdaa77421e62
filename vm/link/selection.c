/* Finding the methods among which a call selects. */
#include "vm/link/selection.h"

#include "vm/link/member_index.h"
#include "vm/support/containers.h"

bool class_inherits(const Class *class, const Method *method) {
    if (!class_is_interface(class) || method->holder == class)
        return true;
    return (method->info->access & (JVM_ACC_PUBLIC | JVM_ACC_STATIC)) == JVM_ACC_PUBLIC;
}

Method *class_declared_virtual(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method *method = class_declared_method(class, name, descriptor);
    return method && info_is_virtual(method->info) ? method : NULL;
}

Method *class_nearest_virtual(const Class *class, const Symbol *name, const Symbol *descriptor) {
    for (; class; class = class->super) {
        Method *method = class_declared_virtual(class, name, descriptor);
        if (method)
            return method;
    }
    return NULL;
}

/* `methods` already has those of the interface's subinterfaces. */
static void add_if_specific(Method ***methods, const Class *interface, const Symbol *name,
                            const Symbol *descriptor) {
    Method *method = class_declared_virtual(interface, name, descriptor);
    if (!method)
        return;
    for (ptrdiff_t i = 0; i < arrlen(*methods); i++)
        if (class_is_subtype((*methods)[i]->holder, interface))
            return;
    arrput(*methods, method);
}

Method **maximally_specific_methods(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method **methods = NULL;
    if (class->all_interface_count <= MAX_SCANNED_INTERFACES) {
        for (uint32_t i = class->all_interface_count; i-- > 0;)
            add_if_specific(&methods, class->all_interfaces[i], name, descriptor);
        return methods;
    }
    IndexMatches matches = member_index_find(class, INDEX_INTERFACE_METHODS, name, descriptor);
    for (const IndexEntry *entry = matches.end; entry != matches.first; entry--)
        add_if_specific(&methods, class->all_interfaces[entry[-1].position], name, descriptor);
    return methods;
}

Selection select_in_interfaces(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method **methods = maximally_specific_methods(class, name, descriptor);
    Selection selection = {0};
    while (arrlen(methods) > 0) {
        Method *method = arrpop(methods);
        if (!selection.method || (method_is_abstract(selection.method) && !method_is_abstract(method)))
            selection.method = method;
        else if (!method_is_abstract(method))
            selection.is_ambiguous = true;
    }
    arrfree(methods);
    return selection;
}
