#include "classlib-glue/dumps/dumped_classes.h"

#include "classlib-glue/library.h"
#include "vm/classlib_hooks.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"

#include <sys/param.h>

static void add_own_fields(DumpedField **fields, const Class *class) {
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!field_is_static(field))
            arrput(*fields, ((DumpedField){field->info->name->text, NULL, field->offset, field->type}));
    }
    /* The address of a loader's record serves as the id of an array of what it keeps. */
    if (class == known_classes[KNOWN_CLASS_LOADER])
        arrput(*fields, ((DumpedField){"<kept>", NULL, classlib_layout.loader_record, TYPE_REFERENCE, true}));
}

static void add_hidden_static(DumpedField **statics, const char *name, const void *place, bool is_pointer) {
    if (is_pointer || ref_load(place))
        arrput(*statics, ((DumpedField){format_text("<%s>", name), place, 0, TYPE_REFERENCE, is_pointer}));
}

static DumpedField *statics_of(const Class *class) {
    DumpedField *statics = NULL;
    const char *mirror = (const char *)class->mirror;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field_is_static(field))
            arrput(statics,
                   ((DumpedField){strdup(field->info->name->text), mirror + field->offset, 0, field->type}));
    }
    const Class *of_mirror = object_class(class->mirror);
    for (const Field *field = of_mirror->fields; field < of_mirror->fields + of_mirror->field_count;
         field++) {
        if (field->type == TYPE_REFERENCE && !field_is_static(field) &&
            field->offset != classlib_layout.mirror_loader)
            add_hidden_static(&statics, field->info->name->text, mirror + field->offset, false);
    }
    add_hidden_static(&statics, "resolved_references", mirror + classlib_layout.mirror_retained, false);
    if (class->array_class)
        add_hidden_static(&statics, "array_class", &class->array_class->mirror, true);
    if (class->nest_host && class->nest_host != class)
        add_hidden_static(&statics, "nest_host", &class->nest_host->mirror, true);
    return statics;
}

/* int.class and its like are no classes to a reader, but instances of Class. */
static void gather(Class *class, void *context) {
    DumpedClass **classes = context;
    if (class_is_primitive(class) || !class->mirror)
        return;
    DumpedClass dumped = {class, statics_of(class)};
    add_own_fields(&dumped.fields, class);
    dumped.own_field_count = (uint32_t)arrlen(dumped.fields);
    for (const Class *super = class->super; super; super = super->super)
        add_own_fields(&dumped.fields, super);
    for (ptrdiff_t i = 0; i < arrlen(dumped.fields); i++)
        dumped.fields_size += hprof_size(dumped.fields[i].type);
    hmputs(*classes, dumped);
}

DumpedClass *dumped_classes_gather(void) {
    DumpedClass *classes = NULL;
    classes_for_each(gather, &classes);
    return classes;
}

void dumped_classes_free(DumpedClass *classes) {
    for (DumpedClass *class = classes; class < classes + hmlen(classes); class++) {
        for (ptrdiff_t i = 0; i < arrlen(class->statics); i++)
            free((char *)class->statics[i].name);
        arrfree(class->statics);
        arrfree(class->fields);
    }
    hmfree(classes);
}

void dumped_classes_name(Hprof *hprof, const DumpedClass *classes) {
    for (const DumpedClass *class = classes; class < classes + hmlen(classes); class++) {
        hprof_name(hprof, class->key->name->text);
        for (ptrdiff_t i = 0; i < arrlen(class->statics); i++)
            hprof_name(hprof, class->statics[i].name);
        for (uint32_t i = 0; i < class->own_field_count; i++)
            hprof_name(hprof, class->fields[i].name);
    }
}

void dumped_classes_list(Hprof *hprof, const DumpedClass *classes) {
    for (ptrdiff_t i = 0; i < hmlen(classes); i++) {
        hprof_record(hprof, RECORD_CLASS, 2 * (4 + ID_SIZE));
        hprof_put(hprof, (uint64_t)i + 1, 4);
        hprof_put_id(hprof, classes[i].key->mirror);
        hprof_put(hprof, EMPTY_TRACE, 4);
        hprof_put(hprof, hprof_name(hprof, classes[i].key->name->text), ID_SIZE);
    }
}

static void put_fields(Hprof *hprof, const DumpedField *fields, size_t count) {
    hprof_put(hprof, count, 2);
    for (const DumpedField *field = fields; field < fields + count; field++) {
        hprof_put(hprof, hprof_name(hprof, field->name), ID_SIZE);
        hprof_put(hprof, hprof_type(field->type), 1);
        if (field->place)
            dumped_field_put(hprof, field, field->place);
    }
}

static void describe(Hprof *hprof, const DumpedClass *dumped) {
    enum { FIXED_SIZE = 7 * ID_SIZE + 2 * 4 + 3 * 2 };
    const Class *class = dumped->key;
    size_t static_count = MIN(arrlenu(dumped->statics), UINT16_MAX);
    size_t size = FIXED_SIZE + (static_count + dumped->own_field_count) * (ID_SIZE + 1);
    for (size_t i = 0; i < static_count; i++)
        size += hprof_size(dumped->statics[i].type);

    hprof_item(hprof, ITEM_CLASS, size);
    hprof_put_id(hprof, class->mirror);
    hprof_put(hprof, EMPTY_TRACE, 4);
    hprof_put_id(hprof, class->super ? class->super->mirror : NULL);
    hprof_put_id(hprof, class->loader->object);
    hprof_put_id(hprof, field_load(class->mirror, library_fields.mirror_signers));
    hprof_put_id(hprof, field_load(class->mirror, classlib_layout.mirror_protection_domain));
    hprof_put_id(hprof, NULL); /* Two are reserved. */
    hprof_put_id(hprof, NULL);
    hprof_put(hprof, dumped->fields_size, 4);
    hprof_put(hprof, 0, 2); /* No constant pool. */
    put_fields(hprof, dumped->statics, static_count);
    put_fields(hprof, dumped->fields, dumped->own_field_count);
}

void dumped_classes_describe(Hprof *hprof, const DumpedClass *classes) {
    for (ptrdiff_t i = 0; i < hmlen(classes); i++)
        describe(hprof, &classes[i]);
}
