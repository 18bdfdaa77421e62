#include "classlib-glue/routines/routines.h"

#include "vm/support/containers.h"

#include <pthread.h>
#include <string.h>

/* The linker's names for the ends of the section. */
extern const Routine first_routine[] __asm__("__start_lungo_routines") __attribute__((visibility("hidden")));
extern const Routine routines_end[] __asm__("__stop_lungo_routines") __attribute__((visibility("hidden")));

static const Symbol **names; /* Of the methods, by row. */

static void intern_names(void) {
    for (const Routine *row = first_routine; row < routines_end; row++)
        arrput(names, symbol_of(row->name));
}

const Routine *routine_for(const Method *method) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!method_is_stock(method))
        return NULL;
    pthread_once(&once, intern_names);
    for (ptrdiff_t i = 0; i < arrlen(names); i++) {
        const Routine *row = &first_routine[i];
        if (names[i] == method->info->name && strcmp(row->class_name, method->holder->name->text) == 0 &&
            strcmp(row->descriptor, method->info->descriptor->text) == 0)
            return !row->is_only_for_native || method_is_native(method) ? row : NULL;
    }
    return NULL;
}

uint32_t routine_field_offset(_Atomic uint32_t *cache, Ref object, const char *name, const char *descriptor) {
    const Class *class = object_class(ref_decode(object));
    const Field *field = class_find_field(class, symbol_of(name), symbol_of(descriptor));
    if (!field)
        fatal("this JDK's %s has no field %s", class->name->text, name);
    return *cache = field->offset;
}
