#include "vm/link/sealing.h"

#include "vm/link/access.h"
#include "vm/link/describe.h"
#include "vm/link/module.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"
#include "vm/support/jdk_release.h"

#include <string.h>

static char *describe_in_module(const Class *class) {
    SCOPED_TEXT loader = describe_loader(class->loader);
    const Symbol *module = class->module->name;
    return format_text("%s is in module '%s' with loader %s", class_external_name(class),
                       module ? module->text : "unnamed module", loader);
}

static char *describe_in_package(const Class *class) {
    SCOPED_TEXT loader = describe_loader(class->loader);
    const char *name = class_external_name(class), *last_dot = strrchr(name, '.');
    return format_text("%s is in package '%.*s' with classloader %s", name,
                       last_dot ? (int)(last_dot - name) : 0, name, loader);
}

/* Released with free(). NULL if the subtype is permitted. */
static char *objection(const Class *class, const Class *super, ClassList permitted) {
    if (class->module != super->module) {
        SCOPED_TEXT own = describe_in_module(class);
        SCOPED_TEXT other = describe_in_module(super);
        return format_text("Failed same module check: subclass %s, and sealed class %s", own, other);
    }
    if (!(class->access & JVM_ACC_PUBLIC) && !classes_share_package(class, super)) {
        SCOPED_TEXT own = describe_in_package(class);
        SCOPED_TEXT other = describe_in_package(super);
        return format_text("Failed same package check: non-public subclass %s, and sealed class %s", own,
                           other);
    }
    if (class_list_has(permitted, class->name))
        return NULL;
    return format_text("Failed listed permitted subclass check: class %s is not a permitted subclass of %s",
                       class_external_name(class), class_external_name(super));
}

static const char *relation(const Class *class, const Class *super) {
    if (!class_is_interface(super))
        return "inherit from sealed class";
    return class_is_interface(class) ? "extend sealed interface" : "implement sealed interface";
}

/* Only JDK 25 gives the reason. */
bool seal_check(Thread *thread, const Class *class, const Class *super) {
    ClassList permitted = class_permitted_subclasses(super);
    SCOPED_TEXT reason = permitted.indices ? objection(class, super, permitted) : NULL;
    if (reason && jdk_release >= 25)
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "%s", reason);
    else if (reason)
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "class %s cannot %s %s", class_external_name(class),
                  relation(class, super), class_external_name(super));
    return !reason;
}
