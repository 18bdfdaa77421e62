/* For each class name, the groups of loaders that must agree on it. The hierarchy lock guards them. */
#include "vm/link/constraints.h"

#include "vm/link/describe.h"
#include "vm/link/hierarchy.h"
#include "vm/link/selection.h"
#include "vm/link/vtable.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"

#include <string.h>

/* Loaders with the same group number must agree. */
typedef struct Constraint {
    const Loader *loader;
    size_t group;
    const Class *class; /* NULL until one of the group has loaded it. */
} Constraint;

static struct {
    const Symbol *key;
    Constraint *value;
} *constraints_by_name;

static size_t group_count;

static Constraint *constraint_find(Constraint *constraints, const Loader *loader) {
    for (ptrdiff_t i = 0; i < arrlen(constraints); i++)
        if (constraints[i].loader == loader)
            return &constraints[i];
    return NULL;
}

/* The loader's constraint for the name. A new one is in a group of its own. */
static Constraint constraint_of(const Symbol *name, Loader *loader) {
    Constraint *constraints = hmget(constraints_by_name, name);
    const Constraint *found = constraint_find(constraints, loader);
    if (found)
        return *found;
    Constraint added = {loader, group_count++, loader_find_loaded(loader, name)};
    if (!constraints)
        symbol_retain(name);
    arrput(constraints, added);
    hmput(constraints_by_name, name, constraints);
    return added;
}

static void merge_groups(const Symbol *name, size_t group, size_t other_group, const Class *class) {
    Constraint *constraints = hmget(constraints_by_name, name);
    for (ptrdiff_t i = 0; i < arrlen(constraints); i++) {
        if (constraints[i].group == group || constraints[i].group == other_group) {
            constraints[i].group = group;
            constraints[i].class = class;
        }
    }
}

const Class *constraints_admit(const Loader *loader, const Class *class) {
    const Constraint *constraint = constraint_find(hmget(constraints_by_name, class->name), loader);
    if (!constraint)
        return NULL;
    if (constraint->class)
        return constraint->class == class ? NULL : constraint->class;
    merge_groups(class->name, constraint->group, constraint->group, class);
    return NULL;
}

/* A class that is unloading was initiated by no loader that lives on, so those are free to load another. */
static void forget_unloading(Constraint *constraints) {
    for (ptrdiff_t i = arrlen(constraints); i-- > 0;) {
        if (constraints[i].loader->is_unloading)
            arrdelswap(constraints, i);
        else if (constraints[i].class && constraints[i].class->is_unloading)
            constraints[i].class = NULL;
    }
}

void constraints_forget_unloading(void) {
    for (ptrdiff_t i = hmlen(constraints_by_name); i-- > 0;) {
        const Symbol *name = constraints_by_name[i].key;
        Constraint *constraints = constraints_by_name[i].value;
        forget_unloading(constraints);
        if (arrlen(constraints) == 0) {
            arrfree(constraints);
            (void)hmdel(constraints_by_name, name);
            symbol_release(name);
        }
    }
}

static bool constrain_name(Thread *thread, const Symbol *name, Loader *one, Loader *other) {
    const Class *one_class = loader_find_loaded(one, name), *other_class = loader_find_loaded(other, name);
    if (one_class && other_class)
        return one_class == other_class;
    hierarchy_lock(thread);
    Constraint first = constraint_of(name, one);
    Constraint second = constraint_of(name, other);
    bool can_agree = !first.class || !second.class || first.class == second.class;
    if (can_agree)
        merge_groups(name, first.group, second.group, first.class ? first.class : second.class);
    hierarchy_unlock();
    return can_agree;
}

/* Makes the loaders of two classes agree on each name in the descriptor. Returns the first on which they
 * cannot, or NULL. */
static const Symbol *constrain(Thread *thread, const Symbol *descriptor, const Class *one,
                               const Class *other) {
    if (one->loader == other->loader)
        return NULL;
    for (const char *start = descriptor->text, *end; (start = strchr(start, 'L')); start = end) {
        end = strchr(++start, ';');
        if (name_is_reserved(start))
            continue;
        const Symbol *name = symbol_transient(start, (size_t)(end - start));
        if (!constrain_name(thread, name, one->loader, other->loader))
            return name;
    }
    return NULL;
}

bool constraints_are_decided(const Symbol *descriptor, const Class *from, const Class *holder) {
    if (from->loader == holder->loader)
        return true;
    for (const char *start = descriptor->text, *end; (start = strchr(start, 'L')); start = end) {
        end = strchr(++start, ';');
        if (name_is_reserved(start))
            continue;
        const Symbol *name = symbol_find(start, (size_t)(end - start));
        if (!name || !loader_find_loaded(from->loader, name) || !loader_find_loaded(holder->loader, name))
            return false;
    }
    return true;
}

void throw_constrained_load(Thread *thread, const Loader *loader, const Class *class, const Class *demanded) {
    SCOPED_TEXT loader_name = describe_loader(loader);
    SCOPED_TEXT earlier_loader = describe_loader(demanded->loader);
    SCOPED_TEXT origin = describe_origin(demanded, true);
    throw_new(
        thread, EXC_LINKAGE,
        "loader constraint violation: loader %s wants to load %s %s. A different %s with the same name was "
        "previously loaded by %s. (%s)",
        loader_name, class_kind(class), class_external_name(class), class_kind(demanded), earlier_loader,
        origin);
}

/* The pieces of the message when two classes disagree on a type. */
typedef struct Violation {
    char *type, *one_loader, *other_loader, *origins;
} Violation;

static void violation_free(Violation *violation) {
    free(violation->type);
    free(violation->one_loader);
    free(violation->other_loader);
    free(violation->origins);
}

#define SCOPED_VIOLATION __attribute__((cleanup(violation_free))) Violation

static Violation describe_violation(const Symbol *type, const Class *one, const Class *other) {
    SCOPED_TEXT one_origin = describe_origin(one, true);
    SCOPED_TEXT other_origin = describe_origin(other, true);
    return (Violation){describe_name(type), describe_loader(one->loader), describe_loader(other->loader),
                       format_text("%s; %s", one_origin, other_origin)};
}

bool constrain_field(Thread *thread, const Class *from, const Field *field) {
    const Class *holder = field->holder;
    const Symbol *type = constrain(thread, field->info->descriptor, from, holder);
    if (!type)
        return true;
    SCOPED_VIOLATION text = describe_violation(type, from, holder);
    throw_new(
        thread, EXC_LINKAGE,
        "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s of the "
        "current class, %s, and the class loader %s for the field's defining %s, %s, have different Class "
        "objects for type %s (%s)",
        field->info->name->text, text.type, text.one_loader, class_external_name(from), text.other_loader,
        class_kind(holder), class_external_name(holder), text.type, text.origins);
    return false;
}

bool constrain_method(Thread *thread, const Class *from, const Class *named, const Method *method) {
    const Symbol *type = constrain(thread, method->info->descriptor, from, method->holder);
    if (!type)
        return true;
    SCOPED_VIOLATION text = describe_violation(type, from, method->holder);
    SCOPED_TEXT name = describe_method(named, method->info->name, method->info->descriptor);
    throw_new(
        thread, EXC_LINKAGE,
        "loader constraint violation: when resolving %s '%s' the class loader %s of the current class, %s, "
        "and the class loader %s for the method's defining class, %s, have different Class objects for the "
        "type %s used in the signature (%s)",
        class_is_interface(named) ? "interface method" : "method", name, text.one_loader, from->name->text,
        text.other_loader, method->holder->name->text, type->text, text.origins);
    return false;
}

static bool constrain_override(Thread *thread, const Class *class, const Method *method,
                               const Method *overridden) {
    const Class *super = overridden->holder;
    const Symbol *type = constrain(thread, method->info->descriptor, class, super);
    if (!type)
        return true;
    SCOPED_VIOLATION text = describe_violation(type, class, super);
    SCOPED_TEXT name = method_external_name(method);
    throw_new(
        thread, EXC_LINKAGE,
        "loader constraint violation for class %s: when selecting overriding method '%s' the class loader %s "
        "of the selected method's type %s, and the class loader %s for its super type %s have different "
        "Class "
        "objects for the type %s used in the signature (%s)",
        class_external_name(class), name, text.one_loader, class_external_name(class), text.other_loader,
        class_external_name(super), text.type, text.origins);
    return false;
}

static bool constrain_implementation(Thread *thread, const Class *class, Method *method) {
    const Method *selected = method_select(class, method);
    if (method_is_abstract(selected))
        return true;
    const MemberInfo *info = method->info;
    bool overrides_inherited = selected->holder == class && class_is_subtype(class->super, method->holder) &&
                               !class_nearest_virtual(class->super, info->name, info->descriptor);
    if (overrides_inherited)
        return constrain_override(thread, class, selected, method);
    const Symbol *type = constrain(thread, info->descriptor, method->holder, selected->holder);
    if (!type)
        return true;
    SCOPED_VIOLATION text = describe_violation(type, method->holder, selected->holder);
    SCOPED_TEXT name = method_external_name(method);
    throw_new(
        thread, EXC_LINKAGE,
        "loader constraint violation in interface itable initialization for class %s: when selecting method "
        "'%s' the class loader %s for super interface %s, and the class loader %s of the selected method's "
        "%s, %s have different Class objects for the type %s used in the signature (%s)",
        class_external_name(class), name, text.one_loader, class_external_name(method->holder),
        text.other_loader, class_kind(selected->holder), class_external_name(selected->holder), text.type,
        text.origins);
    return false;
}

bool constrain_overrides(Thread *thread, const Class *class) {
    if (class->loader == &boot_loader || class_is_interface(class))
        return true;
    const Class *super = class->super;
    for (uint32_t i = 0; i < super->vtable_length; i++)
        if (class->vtable[i] != super->vtable[i] &&
            !constrain_override(thread, class, vtable_method(class, i), vtable_method(super, i)))
            return false;
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        const Class *interface = class->all_interfaces[i];
        for (uint32_t m = 0; m < interface->method_count; m++)
            if (!constrain_implementation(thread, class, &interface->methods[m]))
                return false;
    }
    return true;
}
