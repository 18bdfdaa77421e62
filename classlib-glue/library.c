/* Finding the table's classes and fields as the boot loader defines them. */
#include "classlib-glue/library.h"

#include "classlib-glue/builtin.h"
#include "classlib-glue/loading/loading_hooks.h"
#include "classlib-glue/releases/release.h"
#include "vm/interp/call.h"
#include "vm/link/class_init.h"
#include "vm/link/loader.h"
#include "vm/support/fatal.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/thread.h"

#include <pthread.h>

ClasslibLayout classlib_layout;
LibraryFields library_fields;

/* 0 is no bound. */
typedef struct Releases {
    uint8_t since, until;
} Releases;

typedef struct FieldRow {
    LibraryClass class;
    Releases releases;
    const char *name;
    uint32_t *offset;
} FieldRow;

typedef struct HiddenFieldRow {
    LibraryClass class;
    Releases releases;
    HiddenField field;
} HiddenFieldRow;

#define AS_NAME(id, name) name,
#define AS_FIELD(class, offset, name, ...) {LIB_##class, {__VA_ARGS__}, name, &offset},
#define AS_VM_FIELD(class, member, ...) AS_FIELD(class, classlib_layout.member, __VA_ARGS__)
#define AS_GLUE_FIELD(class, member, ...) AS_FIELD(class, library_fields.member, __VA_ARGS__)
#define AS_VM_HIDDEN(class, member, type, ...) {LIB_##class, {__VA_ARGS__}, {type, &classlib_layout.member}},
#define AS_GLUE_HIDDEN(class, member, type, ...) {LIB_##class, {__VA_ARGS__}, {type, &library_fields.member}},

static const char *const class_texts[] = {LIBRARY_CLASSES(AS_NAME)};
static const FieldRow field_rows[] = {VM_FIELDS(AS_VM_FIELD) GLUE_FIELDS(AS_GLUE_FIELD)
                                          MOVED_FIELDS(AS_FIELD)};
static const HiddenFieldRow hidden_rows[] = {VM_HIDDEN_FIELDS(AS_VM_HIDDEN)
                                                 GLUE_HIDDEN_FIELDS(AS_GLUE_HIDDEN)};

static const ClassShape shapes[LIBRARY_CLASS_COUNT] = {
    [LIB_CLASS] = SHAPE_MIRROR,
    [LIB_CLASS_LOADER] = SHAPE_LOADER,
    [LIB_CONTINUATION] = SHAPE_CONTINUATION,
    [LIB_SOFT_REFERENCE] = SHAPE_SOFT_REFERENCE,
    [LIB_WEAK_REFERENCE] = SHAPE_WEAK_REFERENCE,
    [LIB_FINAL_REFERENCE] = SHAPE_FINAL_REFERENCE,
    [LIB_PHANTOM_REFERENCE] = SHAPE_PHANTOM_REFERENCE,
};

static const Symbol *class_symbols[LIBRARY_CLASS_COUNT];
static Class *_Atomic classes[LIBRARY_CLASS_COUNT];

static void intern_class_names(void) {
    for (LibraryClass id = 0; id < LIBRARY_CLASS_COUNT; id++)
        class_symbols[id] = symbol_of(class_texts[id]);
}

static const Symbol *const *class_names(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, intern_class_names);
    return class_symbols;
}

/* LIBRARY_CLASS_COUNT for a class that is not in the table. */
static LibraryClass library_id(const Symbol *name) {
    const Symbol *const *names = class_names();
    LibraryClass id = 0;
    while (id < LIBRARY_CLASS_COUNT && names[id] != name)
        id++;
    return id;
}

Class *library_class_if_loaded(LibraryClass id) {
    Class *class = classes[id];
    if (!class && (class = loader_find_loaded(&boot_loader, class_names()[id])))
        classes[id] = class;
    return class;
}

Class *library_class(Thread *thread, LibraryClass id) {
    Class *class = library_class_if_loaded(id);
    if (!class)
        class = class_load(thread, &boot_loader, class_names()[id]);
    return class && class_initialize(thread, class) ? class : NULL;
}

Value library_call(Thread *thread, LibraryClass id, const char *name, const char *descriptor,
                   const Value *arguments) {
    Class *class = library_class(thread, id);
    return class ? call_named(thread, class, name, descriptor, arguments) : VOID_VALUE;
}

void library_print(Thread *thread, LibraryClass id, const char *name, const char *descriptor,
                   const Value *arguments, FILE *out) {
    const Array *bytes = (Array *)value_object(library_call(thread, id, name, descriptor, arguments));
    if (!thread->exception)
        fwrite(bytes->data, 1, (size_t)bytes->length, out);
}

static bool include_present(Releases releases) {
    return jdk_release >= releases.since && (!releases.until || jdk_release <= releases.until);
}

size_t hidden_fields(const Symbol *class_name, HiddenField fields[MAX_HIDDEN_FIELDS]) {
    LibraryClass id = library_id(class_name);
    size_t count = 0;
    for (const HiddenFieldRow *row = hidden_rows; row < hidden_rows + COUNT_OF(hidden_rows); row++) {
        if (row->class != id || !include_present(row->releases))
            continue;
        if (count == MAX_HIDDEN_FIELDS)
            fatal("%s has more than MAX_HIDDEN_FIELDS hidden fields", class_name->text);
        fields[count++] = row->field;
    }
    return count;
}

const Field *library_field_named(const Class *class, const char *name) {
    const Symbol *symbol = symbol_of(name);
    for (const Class *holder = class; holder; holder = holder->super)
        for (uint32_t i = 0; i < holder->field_count; i++)
            if (holder->fields[i].info->name == symbol)
                return &holder->fields[i];
    return NULL;
}

uint32_t library_field_offset(const Class *class, const char *name) {
    const Field *field = library_field_named(class, name);
    if (!field)
        fatal_at_start("this JDK is not supported: %s has no field named %s", class_external_name(class),
                       name);
    return field->offset;
}

void class_laid_out(Class *class) {
    builtins_bind(class);
    LibraryClass id = library_id(class->name);
    if (id == LIBRARY_CLASS_COUNT)
        return;
    if (shapes[id] != SHAPE_INSTANCE)
        class->shape = shapes[id];
    for (const FieldRow *row = field_rows; row < field_rows + COUNT_OF(field_rows); row++)
        if (row->class == id && include_present(row->releases))
            *row->offset = library_field_offset(class, row->name);
}

void mirror_created(const Class *class) {
    if (release->fill_mirror)
        release->fill_mirror(class);
}
