/* Loading the classes that the VM names. */
#include "vm/link/known_classes.h"

#include "vm/link/array_class.h"
#include "vm/link/layout.h"
#include "vm/link/loader_table.h"
#include "vm/link/member.h"
#include "vm/link/mirror.h"
#include "vm/support/fatal.h"

Class *known_classes[KNOWN_CLASS_COUNT];
Class *primitive_classes[TYPE_COUNT];
Class *primitive_array_classes[TYPE_COUNT];

#define AS_NAME(id, name) name,
static const char *const core_names[] = {CORE_CLASSES(AS_NAME)};
static const char *const names[] = {CORE_CLASSES(AS_NAME) EXCEPTION_CLASSES(AS_NAME)};

Class *known_class(Thread *thread, KnownClass id) {
    Class *class = __atomic_load_n(&known_classes[id], __ATOMIC_ACQUIRE);
    if (!class && (class = class_load(thread, &boot_loader, symbol_of(names[id]))))
        __atomic_store_n(&known_classes[id], class, __ATOMIC_RELEASE);
    return class;
}

static void *made_or_exit(void *made) {
    if (!made)
        fatal_at_start("not enough memory for the core classes");
    return made;
}

/* For java.lang.Class and its supertypes, which were defined before a mirror could be made. */
static void add_late_mirror(Class *class, void *thread) {
    if (!class->mirror_size)
        layout_statics(class);
    loader_keep(&boot_loader, made_or_exit(mirror_create(thread, class)));
}

/* --patch-module can replace Object, whose methods every vtable starts with (JLS 4.3.2). */
static void check_object_class(const Class *object) {
    static const char *const required[][2] = {
        {"clone", "()Ljava/lang/Object;"},
        {"equals", "(Ljava/lang/Object;)Z"},
        {"finalize", "()V"},
        {"hashCode", "()I"},
        {"toString", "()Ljava/lang/String;"},
    };
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (!class_declared_method(object, symbol_of(required[i][0]), symbol_of(required[i][1])))
            fatal_at_start("Incompatible definition of java.lang.Object: it has no method %s",
                           required[i][0]);
}

void known_classes_initialize(Thread *thread) {
    loader_start_boot();
    for (KnownClass id = 0; id < COUNT_OF(core_names); id++) {
        known_classes[id] = class_try_load(thread, &boot_loader, symbol_of(core_names[id]));
        if (!known_classes[id])
            fatal_at_start("cannot load %s from the JDK", core_names[id]);
        if (id == KNOWN_OBJECT)
            check_object_class(known_classes[id]);
        if (id == KNOWN_CLASS)
            classes_for_each(add_late_mirror, thread);
    }
    for (JavaType type = TYPE_VOID; type < TYPE_REFERENCE; type++)
        primitive_classes[type] = made_or_exit(primitive_class_new(thread, type));
    for (JavaType type = TYPE_BOOLEAN; type <= TYPE_REFERENCE; type++) {
        Class *element = type == TYPE_REFERENCE ? known_classes[KNOWN_OBJECT] : primitive_classes[type];
        primitive_array_classes[type] = made_or_exit(class_array_of(thread, element));
    }
}
