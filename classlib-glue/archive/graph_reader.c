/* All objects are allocated first, with no references, since the collector may run meanwhile. They are then
 * filled in with no safepoint between. */
#include "classlib-glue/archive/object_graph.h"

#include "classlib-glue/archive/hash_tables.h"
#include "classlib-glue/library.h"
#include "vm/link/class_init.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/array.h"
#include "vm/object/instance.h"
#include "vm/object/string.h"
#include "vm/thread/thread.h"

typedef struct Entry {
    EntryKind kind;
    Class *class; /* This and the next three are set only for an object that is made here. */
    int32_t length;
    const void *body;
    size_t body_size;
    const Symbol *holder, *field; /* Of a constant. */
    Value integer;
} Entry;

static inline Entry take_entry(const ReadGraph *graph, WordCursor *cursor) {
    EntryHead head = {.word = words_take(cursor)};
    Entry entry = {head.kind};
    if (head.kind == ENTRY_CONSTANT) {
        entry.holder = words_take_symbol(cursor);
        entry.field = words_take_symbol(cursor);
        return entry;
    }
    if (head.kind == ENTRY_INTEGER) {
        entry.integer = int_value((int32_t)words_take(cursor));
        return entry;
    }
    entry.class = graph->classes[head.class_index];
    if (class_is_array(entry.class)) {
        entry.length = (int32_t)words_take(cursor);
        entry.body_size = array_size(entry.class, entry.length) - sizeof(Array);
    } else {
        entry.body_size = entry.class->instance_size - sizeof(Object);
    }
    entry.body = words_take_bytes(cursor, entry.body_size);
    return entry;
}

static Object *find_constant(Thread *thread, const Entry *entry) {
    Class *holder = class_load(thread, &boot_loader, entry->holder);
    if (!holder || !class_initialize(thread, holder))
        return NULL;
    return field_load(holder->mirror, library_field_named(holder, entry->field->text)->offset);
}

static Object *allocate(Thread *thread, const Entry *entry) {
    if (entry->kind == ENTRY_CONSTANT)
        return find_constant(thread, entry);
    if (entry->kind == ENTRY_INTEGER) {
        Value box = library_call(thread, LIB_INTEGER, "valueOf", "(I)Ljava/lang/Integer;", &entry->integer);
        return thread->exception ? NULL : value_object(box);
    }
    if (!class_is_array(entry->class))
        return instance_new(thread, entry->class);
    Array *array = array_new(thread, entry->class, entry->length);
    if (array && entry->class->shape == SHAPE_PRIMITIVE_ARRAY)
        memcpy(array->data, entry->body, entry->body_size);
    return (Object *)array;
}

static void fill(const ReadGraph *graph, Object *object, const Entry *entry) {
    const Class *class = entry->class;
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        const int32_t *numbers = entry->body;
        for (int32_t i = 0; i < entry->length; i++)
            element_store((Array *)object, i, element_load(graph->objects, numbers[i]));
    } else if (class->shape != SHAPE_PRIMITIVE_ARRAY) {
        memcpy(object + 1, entry->body, entry->body_size);
        for (uint32_t i = 0; i < class->instance_refs.count; i++) {
            uint32_t offset = class->instance_refs.offsets[i];
            field_store(object, offset, element_load(graph->objects, FIELD_AT(int32_t, object, offset)));
        }
    }
}

/* This run may have such a string already, and then the others must refer to that. */
static void intern_strings(Thread *thread, const ReadGraph *graph) {
    WordCursor cursor = graph->entries;
    for (int32_t number = 1; number < graph->objects->length; number++) {
        Entry entry = take_entry(graph, &cursor);
        if (entry.kind != ENTRY_INTERNED)
            continue;
        Object *string = element_load(graph->objects, number);
        fill(graph, string, &entry);
        element_store(graph->objects, number, string_intern(thread, string));
    }
}

static void fill_others(ReadGraph *graph) {
    WordCursor cursor = graph->entries;
    for (int32_t number = 1; number < graph->objects->length; number++) {
        Entry entry = take_entry(graph, &cursor);
        if (entry.kind == ENTRY_UNSTABLE_TABLE)
            arrput(graph->unstable_tables, number);
        if (entry.class && entry.kind != ENTRY_INTERNED)
            fill(graph, element_load(graph->objects, number), &entry);
    }
}

bool graph_read(Thread *thread, ReadGraph *graph, WordCursor *cursor) {
    for (uint32_t left = words_take(cursor); left > 0; left--) {
        Class *class = class_load(thread, &boot_loader, words_take_symbol(cursor));
        if (!class)
            return false;
        arrput(graph->classes, class);
    }
    graph->objects = array_new_of(thread, known_classes[KNOWN_OBJECT], (int32_t)words_take(cursor) + 1);
    if (!graph->objects)
        return false;
    graph->entries = *cursor;
    for (int32_t number = 1; number < graph->objects->length; number++) {
        Entry entry = take_entry(graph, cursor);
        Object *object = allocate(thread, &entry);
        if (!object)
            return false;
        element_store(graph->objects, number, object);
    }
    intern_strings(thread, graph);
    fill_others(graph);
    return true;
}

bool graph_finish(Thread *thread, ReadGraph *graph) {
    for (ptrdiff_t i = 0; i < arrlen(graph->classes); i++)
        if (!class_is_array(graph->classes[i]) && !class_initialize(thread, graph->classes[i]))
            return false;
    const Class *class = NULL;
    HashTable table;
    for (ptrdiff_t i = 0; i < arrlen(graph->unstable_tables); i++) {
        Object *object = element_load(graph->objects, graph->unstable_tables[i]);
        if (object_class(object) != class) {
            class = object_class(object);
            table = hash_table_of(class);
        }
        if (!hash_table_rehash(thread, &table, object))
            return false;
    }
    return true;
}

void graph_forget(ReadGraph *graph) {
    arrfree(graph->classes);
    arrfree(graph->unstable_tables);
    *graph = (ReadGraph){0};
}
