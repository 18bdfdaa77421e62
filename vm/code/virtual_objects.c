#include "vm/code/virtual_objects.h"

#include "vm/heap/handles.h"
#include "vm/heap/heap.h"
#include "vm/object/array.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/thread/monitor.h"

enum { RESERVE_SIZE = 64 << 10 };

static Handle *_Atomic reserve;

void virtual_objects_keep_reserve(Thread *thread) {
    if (LIKELY(reserve))
        return;
    HeapUsage usage = heap_usage();
    if (usage.used > usage.limit / 4 * 3)
        return;
    Array *bytes = array_new_primitive(thread, TYPE_BYTE, RESERVE_SIZE);
    exception_take(thread);
    Handle *other = atomic_exchange(&reserve, bytes ? handle_new((Object *)bytes) : NULL);
    if (other)
        handle_free(other);
}

static bool spend_reserve(Thread *thread) {
    Handle *handle = atomic_exchange(&reserve, NULL);
    if (handle) {
        handle_free(handle);
        exception_take(thread);
    }
    return handle != NULL;
}

typedef struct Rebuild {
    Thread *thread;
    const ExitFrame *exit;
    const CodeDescription *code;
    Object **objects;
} Rebuild;

static Value read_value(const Rebuild *rebuild, ValueLocation location) {
    return exit_read_value(rebuild->exit, rebuild->code, location, rebuild->objects);
}

/* NULL if the value is not one of those that valueOf keeps. */
static Object *cached_box(const Rebuild *rebuild, const ValueLocation *run) {
    const Array *cache = (Array *)value_object(read_value(rebuild, run[VIRTUAL_SHAPE]));
    const ValueLocation *field = &run[VIRTUAL_FIRST_PART];
    Value value = field->kind == END_OF_SCOPE ? (Value){0} : read_value(rebuild, *field);
    int64_t index = (virtual_part_type(*field) == TYPE_INT ? value.i : value.j) - LOWEST_CACHED_BOX;
    return index >= 0 && index < cache->length ? element_load(cache, (int32_t)index) : NULL;
}

/* Returns whether the object is new, and so has yet to be filled in. */
static bool allocate(const Rebuild *rebuild, const ValueLocation *run, Object **object) {
    Class *class = class_of_word((uint32_t)run[VIRTUAL_CLASS].number);
    bool is_box = !class_is_array(class) && run[VIRTUAL_SHAPE].number != 0;
    if (is_box && (*object = cached_box(rebuild, run)))
        return false;
    do {
        *object = class_is_array(class)
                      ? (Object *)array_new(rebuild->thread, class, run[VIRTUAL_SHAPE].number)
                      : instance_new(rebuild->thread, class);
    } while (!*object && spend_reserve(rebuild->thread));
    return true;
}

static void fill(const Rebuild *rebuild, const ValueLocation *part, Object *object) {
    for (; part->kind != END_OF_SCOPE; part++) {
        Value value = read_value(rebuild, *part);
        if (virtual_part_type(*part) != TYPE_VOID)
            value_store((char *)object + virtual_part_offset(*part), virtual_part_type(*part), value);
        for (int32_t i = 0; virtual_part_type(*part) == TYPE_VOID && i < value.i; i++)
            monitor_enter(rebuild->thread, object);
    }
}

bool virtual_objects_make(Thread *thread, const ExitFrame *exit, const CodeDescription *code,
                          const CodeSite *site, Object **objects) {
    const ValueLocation *first = next_run(&code->locations[site->first_location]), *run;
    for (const InlinedScope *scope = &code->scopes[site->scope]; scope; scope = scope->caller)
        first = next_run(first);
    Rebuild rebuild = {thread, exit, code, objects};
    Object *pending = exception_take(thread);
    bool is_new[site->virtual_count];
    run = first;
    for (unsigned i = 0; i < site->virtual_count; i++, run = next_run(run)) {
        is_new[i] = allocate(&rebuild, run, &objects[i]);
        if (!objects[i])
            return false;
    }
    run = first;
    for (unsigned i = 0; i < site->virtual_count; i++, run = next_run(run)) {
        if (is_new[i])
            fill(&rebuild, run + VIRTUAL_FIRST_PART, objects[i]);
    }
    thread->exception = pending;
    return true;
}
