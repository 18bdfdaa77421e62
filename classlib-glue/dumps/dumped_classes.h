/* The classes of a heap dump. Some objects are kept alive only by the VM's records, or by a field of a Class
 * object, for which the format has no place. So that a reader finds the true path to them, those edges appear
 * as fields whose names are in angle brackets. */
#pragma once

#include "classlib-glue/dumps/hprof.h"
#include "vm/link/class.h"

typedef struct DumpedField {
    const char *name;
    const void *place; /* Of a static one. */
    uint32_t offset;   /* Of any other. */
    JavaType type;
    bool is_pointer; /* It is a reference, but its place holds the id itself, and not a Ref. */
} DumpedField;

typedef struct DumpedClass {
    const Class *key;
    DumpedField *statics; /* An stb_ds array, which owns the names. */
    DumpedField *fields;  /* Another: the class's own, and then the inherited. */
    uint32_t own_field_count;
    uint32_t fields_size;
} DumpedClass;

/* An stb_ds map. A class's number in the dump is its index plus one. */
DumpedClass *dumped_classes_gather(void);
void dumped_classes_free(DumpedClass *classes);

/* The three parts of the file in which they appear. */
void dumped_classes_name(Hprof *hprof, const DumpedClass *classes);
void dumped_classes_list(Hprof *hprof, const DumpedClass *classes);
void dumped_classes_describe(Hprof *hprof, const DumpedClass *classes);

static inline void dumped_field_put(Hprof *hprof, const DumpedField *field, const void *place) {
    if (field->is_pointer)
        hprof_put_id(hprof, *(void *const *)place);
    else if (field->type == TYPE_REFERENCE)
        hprof_put_id(hprof, ref_load(place));
    else
        hprof_put(hprof, value_load(place, field->type).bits, hprof_size(field->type));
}
