/* A breadth-first walk: the map of numbered objects is also the queue. */
#include "classlib-glue/archive/object_graph.h"

#include "classlib-glue/archive/hash_tables.h"
#include "classlib-glue/library.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/support/log/log.h"

typedef struct WrittenClass {
    const Class *key;
    const Field **fields; /* Growable: those that are archived. Hidden ones never are. */
    HashTable table;
} WrittenClass;

typedef struct StaticHolder {
    const Object *key;
    const Field *value;
} StaticHolder;

typedef struct Writer {
    WrittenGraph *graph;
    const Field *const *roots;
    size_t root_count;
    WrittenClass *classes; /* A map, in the order of their indices. */
    StaticHolder *holders; /* A map. */
    Words entries;
} Writer;

uint32_t graph_number_of(WrittenGraph *graph, const Object *object) {
    if (!object)
        return 0;
    ptrdiff_t index = hmgeti(graph->objects, object);
    if (index < 0) {
        index = hmlen(graph->objects);
        hmputs(graph->objects, (struct NumberedObject){object});
    }
    return (uint32_t)index + 1;
}

void graph_free(WrittenGraph *graph) {
    hmfree(graph->objects);
}

static bool holds_constants(const Class *class) {
    return (class->access & JVM_ACC_ENUM) ||
           name_is_listed(archive_rules.constant_holders, class->name->text);
}

static bool may_hold_archived(const Writer *writer, const Field *field) {
    for (size_t i = 0; i < writer->root_count; i++)
        if (writer->roots[i] == field)
            return true;
    return field_is_listed(archive_rules.other_holders, field);
}

static void note_static_holders(Class *class, void *context) {
    Writer *writer = context;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!field_is_static(field) || field->type != TYPE_REFERENCE)
            continue;
        const Object *object = field_load(class->mirror, field->offset);
        if (object && !may_hold_archived(writer, field) &&
            (hmgeti(writer->holders, object) < 0 || holds_constants(class)))
            hmput(writer->holders, object, field);
    }
}

static const Field **archived_fields(const Class *class) {
    const Field **fields = NULL;
    for (; class; class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++)
            if (!field_is_static(field) && !field_is_listed(archive_rules.omitted_fields, field))
                arrput(fields, field);
    return fields;
}

static bool may_archive(const Class *class) {
    return class->loader == &boot_loader && !class_innermost(class)->is_hidden &&
           (class_is_array(class) || name_is_listed(archive_rules.archived_classes, class->name->text));
}

/* The result lasts until another class is added. */
static WrittenClass *written_class(Writer *writer, const Class *class) {
    WrittenClass *written = hmgetp_null(writer->classes, class);
    if (written)
        return written;
    if (!may_archive(class)) {
        log_info(TOPIC_ARCHIVE, "Not written: it would hold a %s", class_external_name(class));
        return NULL;
    }
    hmputs(writer->classes, ((WrittenClass){class, archived_fields(class), hash_table_of(class)}));
    return hmgetp(writer->classes, class);
}

static bool write_constant(Writer *writer, const Field *holder) {
    if (!holds_constants(holder->holder)) {
        log_info(TOPIC_ARCHIVE, "Not written: it would copy %s.%s", class_external_name(holder->holder),
                 holder->info->name->text);
        return false;
    }
    words_put(&writer->entries, (EntryHead){.kind = ENTRY_CONSTANT}.word);
    words_put_symbol(&writer->entries, holder->holder->name);
    words_put_symbol(&writer->entries, holder->info->name);
    return true;
}

static void write_elements(Writer *writer, const Array *array) {
    size_t size = object_size(&array->object) - sizeof(Array);
    words_put(&writer->entries, (size_t)array->length);
    uint32_t *elements = words_put_room(&writer->entries, size);
    if (object_class(&array->object)->shape == SHAPE_PRIMITIVE_ARRAY) {
        memcpy(elements, array->data, size);
        return;
    }
    for (int32_t i = 0; i < array->length; i++)
        elements[i] = graph_number_of(writer->graph, element_load(array, i));
}

static void write_fields(Writer *writer, const Object *object, const WrittenClass *class) {
    char *body = words_put_room(&writer->entries, class->key->instance_size - sizeof(Object));
    for (ptrdiff_t i = 0; i < arrlen(class->fields); i++) {
        const Field *field = class->fields[i];
        char *place = body + (field->offset - sizeof(Object));
        if (field->type == TYPE_REFERENCE)
            *(uint32_t *)place = graph_number_of(writer->graph, field_load(object, field->offset));
        else
            value_store(place, field->type, value_load((const char *)object + field->offset, field->type));
    }
}

static bool write_entry(Writer *writer, const Object *object) {
    if (object_class(object) == library_class_if_loaded(LIB_INTEGER)) {
        words_put(&writer->entries, (EntryHead){.kind = ENTRY_INTEGER}.word);
        words_put(&writer->entries, FIELD_AT(uint32_t, object, library_fields.integer_value));
        return true;
    }
    bool is_interned = object_class(object) == known_classes[KNOWN_STRING] && string_is_interned(object);
    const Field *holder = is_interned ? NULL : hmget(writer->holders, object);
    if (holder)
        return write_constant(writer, holder);
    const WrittenClass *class = written_class(writer, object_class(object));
    if (!class)
        return false;

    EntryHead head = {.word = 0};
    head.class_index = (uint16_t)(class - writer->classes);
    if (is_interned)
        head.kind = ENTRY_INTERNED;
    else if (class->table.layout && hash_table_is_unstable(&class->table, object))
        head.kind = ENTRY_UNSTABLE_TABLE;
    words_put(&writer->entries, head.word);
    if (class_is_array(class->key))
        write_elements(writer, (const Array *)object);
    else
        write_fields(writer, object, class);
    return true;
}

bool graph_write(WrittenGraph *graph, Words *words, const Field *const *roots, size_t root_count) {
    Writer writer = {graph, roots, root_count};
    classes_for_each(note_static_holders, &writer);
    for (size_t i = 0; i < root_count; i++)
        graph_number_of(graph, field_load(roots[i]->holder->mirror, roots[i]->offset));
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < hmlen(graph->objects); i++)
        ok = write_entry(&writer, graph->objects[i].key);

    words_put(words, hmlenu(writer.classes));
    for (ptrdiff_t i = 0; i < hmlen(writer.classes); i++) {
        words_put_symbol(words, writer.classes[i].key->name);
        arrfree(writer.classes[i].fields);
    }
    words_put(words, hmlenu(graph->objects));
    words_put_all(words, writer.entries);
    arrfree(writer.entries);
    hmfree(writer.classes);
    hmfree(writer.holders);
    return ok;
}
