/* Overriding (JVMS 5.4.5). An entry belongs to the method that first took it, and holds whichever method
 * overrides that one last. Package-private methods let one method stand in several entries. */
#include "vm/link/vtable.h"

#include "vm/link/access.h"
#include "vm/link/class_memory.h"
#include "vm/link/selection.h"
#include "vm/object/exception.h"

#include <string.h>

/* In an older class file, a method overrides only what its direct superclass has in the entry. */
enum { TRANSITIVE_OVERRIDES_VERSION = 51 };

uint32_t vtable_capacity(const ClassFile *file, const Class *super) {
    uint32_t capacity = super ? super->vtable_length : 0;
    if (!(file->access & JVM_ACC_INTERFACE))
        for (uint32_t i = 0; i < file->method_count; i++)
            capacity += info_is_virtual(&file->methods[i]);
    return capacity;
}

static bool is_package_private(const Method *method) {
    return !(method->info->access & (JVM_ACC_PUBLIC | JVM_ACC_PROTECTED));
}

/* The nearest method that has held the entry and that one of the same signature in `class` overrides. */
static const Method *overridden_in_entry(const Class *class, uint32_t index) {
    for (const Class *super = class->super; super && index < super->vtable_length; super = super->super) {
        const Method *method = vtable_method(super, index);
        if (!is_package_private(method) || classes_share_package(class, method->holder))
            return method;
        if (class->file->major_version < TRANSITIVE_OVERRIDES_VERSION)
            break;
    }
    return NULL;
}

/* Puts the class's own method, if it has one that overrides it, in an inherited entry. */
static bool override_entry(Thread *thread, Class *class, uint32_t index) {
    const MemberInfo *info = vtable_method(class, index)->info;
    Method *method = class_declared_virtual(class, info->name, info->descriptor);
    const Method *overridden = method ? overridden_in_entry(class, index) : NULL;
    if (!overridden)
        return true;
    if (overridden->info->access & JVM_ACC_FINAL) {
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "class %s overrides final method %s.%s%s",
                  class_external_name(class), class_external_name(overridden->holder), info->name->text,
                  info->descriptor->text);
        return false;
    }
    class->vtable[index] = low_address(method);
    /* A method of another package might override the entry's owner and yet not a package-private one. */
    if (method->dispatch_index == NO_DISPATCH && !is_package_private(method))
        method->dispatch_index = (int32_t)index;
    return true;
}

static bool enter_methods(Thread *thread, Class *class) {
    for (uint32_t i = 0; i < class->vtable_length; i++)
        if (!override_entry(thread, class, i))
            return false;
    for (Method *method = class->methods; method < class->methods + class->method_count; method++) {
        if (method->dispatch_index == NO_DISPATCH && info_is_virtual(method->info)) {
            method->dispatch_index = (int32_t)class->vtable_length;
            class->vtable[class->vtable_length++] = low_address(method);
        }
    }
    return true;
}

static void number_interface_methods(Class *interface) {
    int32_t count = 0;
    for (Method *method = interface->methods; method < interface->methods + interface->method_count;
         method++) {
        if (info_is_virtual(method->info))
            method->dispatch_index = count++;
        if (!method_is_static(method) && !method_is_abstract(method))
            interface->declares_default_methods = true;
    }
}

bool vtable_build(Thread *thread, Class *class) {
    if (class->super) {
        class->vtable_length = class->super->vtable_length;
        memcpy(class->vtable, class->super->vtable, class->vtable_length * sizeof(uint32_t));
    }
    if (!class_is_interface(class))
        return enter_methods(thread, class);
    number_interface_methods(class);
    return true;
}
