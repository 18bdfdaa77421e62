/* Access control (JVMS 5.4.4): packages, modules and nests. */
#include "vm/link/access.h"

#include "vm/classfile/constant_pool.h"
#include "vm/classlib_hooks.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/link/loader.h"
#include "vm/link/module.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/thread/thread.h"

#include <string.h>

bool classes_share_package(const Class *one, const Class *other) {
    if (one->loader != other->loader)
        return false;
    one = class_innermost(one);
    other = class_innermost(other);
    size_t length = package_name_length(one->name);
    return length == package_name_length(other->name) &&
           memcmp(one->name->text, other->name->text, length) == 0;
}

static bool modules_allow(const Class *from, const Class *class) {
    return from->module == class->module ||
           (module_reads(from->module, class->module) && module_exports_class(class, from->module));
}

static Object *protection_domain(const Class *class) {
    return field_load(class->mirror, classlib_layout.mirror_protection_domain);
}

static bool predates_java_8(const Class *class) {
    enum { JAVA_8_VERSION = 52 };
    return class->file && class->file->major_version < JAVA_8_VERSION;
}

/* A class that is still being defined has no mirror, and so no protection domain to compare. */
static bool is_access_relaxed(const Class *from, const Class *class) {
    return flags.relax_access && predates_java_8(from) && predates_java_8(class) &&
           from->loader == class->loader && from->loader->is_builtin && from->mirror &&
           protection_domain(from) == protection_domain(class);
}

bool class_is_accessible(const Class *from, const Class *class) {
    class = class_innermost(class);
    if (class_is_primitive(class))
        return true;
    bool is_allowed =
        class->access & JVM_ACC_PUBLIC ? modules_allow(from, class) : classes_share_package(from, class);
    return is_allowed || (!(class->access & JVM_ACC_PUBLIC) && is_access_relaxed(from, class)) ||
           classlib_hooks.is_reflection_accessor(from);
}

char *describe_module_barrier(const Class *from, const Class *class) {
    if (!(class->access & JVM_ACC_PUBLIC))
        return NULL;
    SCOPED_TEXT reader = describe_module(from->module);
    SCOPED_TEXT owner = describe_module(class->module);
    const char *name = class_external_name(class);
    SCOPED_TEXT reason = module_reads(from->module, class->module)
                             ? format_text("%s does not export %.*s to %s", owner,
                                           (int)package_name_length(class->name), name, reader)
                             : format_text("%s does not read %s", reader, owner);
    return format_text("class %s (in %s) cannot access class %s (in %s) because %s",
                       class_external_name(from), reader, name, owner, reason);
}

static void throw_inaccessible_class(Thread *thread, const Class *from, const Class *class) {
    SCOPED_TEXT barrier = describe_module_barrier(from, class);
    if (barrier) {
        throw_new(thread, EXC_ILLEGAL_ACCESS, "%s", barrier);
        return;
    }
    SCOPED_TEXT origins = describe_origins(class, from);
    throw_new(thread, EXC_ILLEGAL_ACCESS, "failed to access class %s from class %s (%s)",
              class_external_name(class), class_external_name(from), origins);
}

bool link_class_access(Thread *thread, Class *from, Class *class) {
    if (!classlib_hooks.check_package_access(thread, from->loader, protection_domain(from), class))
        return false;
    if (class_is_accessible(from, class))
        return true;
    throw_inaccessible_class(thread, from, class_innermost(class));
    return false;
}

static bool protected_is_accessible(const Class *from, const Class *named, const Class *holder,
                                    uint16_t access) {
    if (class_is_interface(from) || !class_is_subtype(from, holder))
        return false;
    return (access & JVM_ACC_STATIC) || class_is_subtype(from, named) || class_is_subtype(named, from);
}

bool member_is_accessible(Thread *thread, Class *from, const Class *named, Class *holder, uint16_t access) {
    if (from == holder || (access & JVM_ACC_PUBLIC) || classlib_hooks.is_reflection_accessor(from) ||
        is_access_relaxed(from, holder))
        return true;
    if (access & JVM_ACC_PRIVATE)
        return classes_share_nest(thread, from, holder);
    return ((access & JVM_ACC_PROTECTED) && protected_is_accessible(from, named, holder, access)) ||
           classes_share_package(from, holder);
}

static ClassList class_list(const Class *class, const char *attribute_name) {
    Bytes attribute = class_attribute(class, attribute_name);
    return attribute.data ? (ClassList){class->file, read_u2(attribute.data), attribute.data + 2}
                          : (ClassList){0};
}

ClassList class_nest_members(const Class *host) {
    return host->is_hidden ? (ClassList){0} : class_list(host, "NestMembers");
}

ClassList class_permitted_subclasses(const Class *class) {
    return class_list(class, "PermittedSubclasses");
}

bool class_list_has(ClassList list, const Symbol *name) {
    for (unsigned i = 0; i < list.count; i++)
        if (pool_text(list.file, read_u2(list.indices + 2 * i)) == name)
            return true;
    return false;
}

static char *describe_unresolved_host(const Class *class, const char *host, const Object *error) {
    SCOPED_TEXT error_text = describe_throwable(error);
    return format_text("Nest host resolution of %s with host %s failed: %s", class_external_name(class), host,
                       error_text);
}

/* NULL if the class does belong to the host's nest. */
static char *describe_false_claim(const Class *class, const Class *host) {
    const char *reason = class_is_array(host)                  ? "host is not an instance class"
                         : !classes_share_package(class, host) ? "types are in different packages"
                         : !class_list_has(class_nest_members(host), class->name)
                             ? "current type is not listed as a nest member"
                             : NULL;
    if (!reason)
        return NULL;
    SCOPED_TEXT loader = describe_loader(class->loader);
    SCOPED_TEXT host_loader = describe_loader(host->loader);
    return format_text("Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s",
                       class_external_name(class), loader, class_external_name(host), host_loader, reason);
}

static Class *find_nest_host(Thread *thread, Class *class) {
    Bytes attribute = class_attribute(class, "NestHost");
    if (!attribute.data)
        return class;
    unsigned index = read_u2(attribute.data);
    const char *host_name = pool_text(class->file, index)->text;
    Class *host = resolve_class(thread, class->file, index);
    if (!host && exception_is(thread, EXC_VIRTUAL_MACHINE))
        return NULL;
    char *error = host ? describe_false_claim(class, host)
                       : describe_unresolved_host(class, host_name, exception_take(thread));
    if (!error)
        return host;
    class->nest_host_error = class_keep_text(class, error);
    return class;
}

Class *class_nest_host(Thread *thread, Class *class) {
    Class *known = class->nest_host;
    if (known)
        return known;
    Class *host = find_nest_host(thread, class);
    return !host || atomic_compare_exchange_strong(&class->nest_host, &known, host) ? host : known;
}

bool classes_share_nest(Thread *thread, Class *one, Class *other) {
    Class *host = class_nest_host(thread, one);
    return host && host == class_nest_host(thread, other);
}
