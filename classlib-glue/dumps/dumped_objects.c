#include "classlib-glue/dumps/dumped_objects.h"

#include "vm/heap/walk.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader_table.h"
#include "vm/support/containers.h"

typedef struct ObjectDump {
    Hprof *hprof;
    DumpedClass *classes;
    const DumpedClass *last; /* Neighbours are often of one class. */
    size_t cut_count;
} ObjectDump;

static void write_instance(ObjectDump *dump, const Object *object, const Class *class) {
    if (dump->last->key != class)
        dump->last = hmgetp(dump->classes, class);
    const DumpedClass *dumped = dump->last;
    Hprof *hprof = dump->hprof;
    hprof_item(hprof, ITEM_INSTANCE, 2 * (ID_SIZE + 4) + dumped->fields_size);
    hprof_put_id(hprof, object);
    hprof_put(hprof, EMPTY_TRACE, 4);
    hprof_put_id(hprof, class->mirror);
    hprof_put(hprof, dumped->fields_size, 4);
    for (const DumpedField *field = dumped->fields, *end = field + arrlen(field); field < end; field++)
        dumped_field_put(hprof, field, (const char *)object + field->offset);
}

/* Returns how many elements must follow. */
static size_t begin_array(ObjectDump *dump, const void *id, const Class *class, size_t length) {
    JavaType type = class->element_type;
    bool holds_references = type == TYPE_REFERENCE;
    size_t header_size = ID_SIZE + 2 * 4 + (holds_references ? ID_SIZE : 1);
    size_t count = length;
    if (UNLIKELY(header_size + length * hprof_size(type) > MAX_ITEM_SIZE)) {
        count = (MAX_ITEM_SIZE - header_size) / hprof_size(type);
        dump->cut_count++;
    }
    Hprof *hprof = dump->hprof;
    hprof_item(hprof, holds_references ? ITEM_OBJECT_ARRAY : ITEM_PRIMITIVE_ARRAY,
               header_size + count * hprof_size(type));
    hprof_put_id(hprof, id);
    hprof_put(hprof, EMPTY_TRACE, 4);
    hprof_put(hprof, count, 4);
    if (holds_references)
        hprof_put_id(hprof, class->mirror);
    else
        hprof_put(hprof, hprof_type(type), 1);
    return count;
}

/* Any other mirror is a primitive type's, or that of a class that is still being defined. */
static bool is_dumped_as_class(ObjectDump *dump, const Object *mirror) {
    const Class *class = mirror_class(mirror);
    return hmgeti(dump->classes, class) >= 0 && class->mirror == mirror;
}

static void write_object(Object *object, void *context) {
    ObjectDump *dump = context;
    const Class *class = object_class(object);
    if (dump->hprof->has_failed)
        return;
    if (class_is_array(class)) {
        const Array *array = (Array *)object;
        size_t count = begin_array(dump, array, class, (size_t)array->length);
        hprof_put_elements(dump->hprof, class->element_type, array->data, count);
    } else if (class->shape != SHAPE_MIRROR || !is_dumped_as_class(dump, object)) {
        write_instance(dump, object, class);
    }
}

/* What the boot loader keeps is among the roots instead. */
static void write_kept(Loader *loader, void *context) {
    ObjectDump *dump = context;
    if (!loader->object)
        return;
    size_t count = begin_array(dump, loader, primitive_array_classes[TYPE_REFERENCE], arrlenu(loader->kept));
    for (size_t i = 0; i < count; i++)
        hprof_put_id(dump->hprof, loader->kept[i]);
}

size_t dumped_objects_write(Hprof *hprof, DumpedClass *classes) {
    ObjectDump dump = {hprof, classes, .last = classes};
    heap_for_each_object(write_object, &dump);
    loaders_for_each(write_kept, &dump);
    return dump.cut_count;
}
