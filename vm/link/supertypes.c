/* Loading, checking and listing supertypes. */
#include "vm/link/supertypes.h"

#include "vm/link/access.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/link/member_index.h"
#include "vm/link/sealing.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"

#include <pthread.h>

/* A definition that waits for a supertype to load. It lies on its thread's stack. */
typedef struct Wait {
    struct Wait *next;
    const Thread *thread;
    const Loader *loader;
    const Symbol *name, *super_name;
} Wait;

static Wait *waits;
static pthread_mutex_t waits_lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */

/* Whether the class `name` waits for `goal`, on any threads. The waits never form a cycle themselves. */
static bool waits_for(const Loader *loader, const Symbol *name, const Symbol *goal) {
    if (name == goal)
        return true;
    for (const Wait *wait = waits; wait; wait = wait->next)
        if (wait->loader == loader && wait->name == name && waits_for(loader, wait->super_name, goal))
            return true;
    return false;
}

/* A cycle through several loaders shows when a thread comes back to a class that it is already defining. */
static bool is_reentered(const Wait *added) {
    for (const Wait *wait = waits; wait; wait = wait->next)
        if (wait->thread == added->thread && wait->loader == added->loader && wait->name == added->name)
            return true;
    return false;
}

/* On a cycle, returns the class to blame and adds nothing. */
static const Symbol *wait_begin(Wait *wait) {
    pthread_mutex_lock(&waits_lock);
    const Symbol *circular = is_reentered(wait)                                      ? wait->name
                             : waits_for(wait->loader, wait->super_name, wait->name) ? wait->super_name
                                                                                     : NULL;
    if (!circular) {
        wait->next = waits;
        waits = wait;
    }
    pthread_mutex_unlock(&waits_lock);
    return circular;
}

static void wait_end(Wait *wait) {
    pthread_mutex_lock(&waits_lock);
    Wait **link = &waits;
    while (*link != wait)
        link = &(*link)->next;
    *link = wait->next;
    pthread_mutex_unlock(&waits_lock);
}

Class *supertype_load(Thread *thread, Loader *loader, const Symbol *name, const Symbol *super_name) {
    Class *super = loader_find_loaded(loader, super_name);
    if (super)
        return super;
    Wait wait = {.thread = thread, .loader = loader, .name = name, .super_name = super_name};
    const Symbol *circular = wait_begin(&wait);
    if (circular) {
        throw_new(thread, EXC_CLASS_CIRCULARITY, "%s", circular->text);
        return NULL;
    }
    super = class_load(thread, loader, super_name);
    wait_end(&wait);
    return super;
}

static bool check_access(Thread *thread, const Class *class, const Class *super) {
    if (class_is_accessible(class, super))
        return true;
    bool is_interface = class_is_interface(super);
    SCOPED_TEXT barrier = describe_module_barrier(class, super);
    if (barrier) {
        throw_new(thread, EXC_ILLEGAL_ACCESS, "%s check failed: %s",
                  is_interface ? "superinterface" : "superclass access", barrier);
        return false;
    }
    const char *role = is_interface                       ? "superinterface"
                       : super->access & JVM_ACC_ABSTRACT ? "abstract superclass"
                                                          : "superclass";
    SCOPED_TEXT origins = describe_origins(class, super);
    throw_new(thread, EXC_ILLEGAL_ACCESS, "class %s cannot access its %s %s (%s)", class_external_name(class),
              role, class_external_name(super), origins);
    return false;
}

static bool check_superclass(Thread *thread, const Class *class, const Class *super) {
    if (class_is_interface(super)) {
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "class %s has interface %s as super class",
                  class_external_name(class), class_external_name(super));
        return false;
    }
    if (super->access & JVM_ACC_FINAL) {
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE, "class %s cannot inherit from final class %s",
                  class_external_name(class), class_external_name(super));
        return false;
    }
    return seal_check(thread, class, super) && check_access(thread, class, super);
}

static bool check_interface(Thread *thread, const Class *class, const Class *interface) {
    if (!class_is_interface(interface)) {
        SCOPED_TEXT origin = describe_origin(interface, false);
        throw_new(thread, EXC_INCOMPATIBLE_CLASS_CHANGE,
                  "class %s can not implement %s, because it is not an interface (%s)",
                  class_external_name(class), class_external_name(interface), origin);
        return false;
    }
    return seal_check(thread, class, interface) && check_access(thread, class, interface);
}

bool supertypes_check(Thread *thread, const Class *class) {
    if (class->super && !check_superclass(thread, class, class->super))
        return false;
    for (uint32_t i = 0; i < class->interface_count; i++)
        if (!check_interface(thread, class, class->interfaces[i]))
            return false;
    return true;
}

static void fill_display(Class *class) {
    if (class->super)
        memcpy(class->display, class->super->display, sizeof class->display);
    if (class_is_interface(class))
        return;
    class->depth = class->super ? class->super->depth + 1 : 0;
    if (class->depth < DISPLAY_DEPTH)
        class->display[class->depth] = class_word_of(class);
}

/* An stb_ds set of the interfaces listed so far, once they are too many to scan. */
typedef struct Listed {
    const Class *key;
} Listed;

static bool is_listed(const Class *class, const Class *interface, Listed **set) {
    if (class->all_interface_count <= MAX_SCANNED_INTERFACES) {
        for (uint32_t i = 0; i < class->all_interface_count; i++)
            if (class->all_interfaces[i] == interface)
                return true;
        return false;
    }
    for (size_t i = hmlenu(*set); i < class->all_interface_count; i++)
        hmputs(*set, (Listed){class->all_interfaces[i]});
    return hmgeti(*set, interface) >= 0;
}

static void list_interface(Class *class, Class *interface, Listed **set) {
    if (!is_listed(class, interface, set))
        class->all_interfaces[class->all_interface_count++] = interface;
}

static void list_interfaces(Class *class) {
    if (class->super) {
        class->all_interfaces = class->super->all_interfaces;
        class->all_interface_count = class->super->all_interface_count;
    }
    if (!class->interface_count)
        return;
    size_t capacity = class->all_interface_count;
    for (uint32_t i = 0; i < class->interface_count; i++)
        capacity += class->interfaces[i]->all_interface_count + 1;
    Class **inherited = class->all_interfaces;
    class->all_interfaces = class_alloc(class, capacity * sizeof(Class *));
    for (uint32_t i = 0; i < class->all_interface_count; i++)
        class->all_interfaces[i] = inherited[i];
    Listed *set = NULL;
    for (uint32_t i = 0; i < class->interface_count; i++) {
        Class *direct = class->interfaces[i];
        for (uint32_t j = 0; j < direct->all_interface_count; j++)
            list_interface(class, direct->all_interfaces[j], &set);
        list_interface(class, direct, &set);
    }
    hmfree(set);
}

void supertypes_flatten(Class *class) {
    fill_display(class);
    list_interfaces(class);
}
