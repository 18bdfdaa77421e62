/* Every reference that is traced names a live object's start: roots are checked before they get here, and
 * dead cells are never among them (see nursery.h). So the loop validates nothing.
 * Only a full collection follows the edges that lead through metadata (see heap_keep_until_full). */
#include "vm/heap/tracer.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/nursery.h"
#include "vm/heap/references.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"

#define INLINE static inline __attribute__((always_inline))

enum { PREFETCH_DISTANCE = 16, ARRAY_CHUNK = 128 };

/* The top of the stack, held in registers while a scan runs. */
typedef struct Cursor {
    MarkTask *top, *end;
} Cursor;

INLINE Cursor open_stack(const Tracer *tracer) {
    return (Cursor){tracer->stack + arrlen(tracer->stack), tracer->stack + arrcap(tracer->stack)};
}

INLINE void close_stack(Tracer *tracer, Cursor cursor) {
    size_t count = (size_t)(cursor.top - tracer->stack);
    arrsetlen(tracer->stack, count);
}

static __attribute__((noinline)) Cursor grow_stack(Tracer *tracer, Cursor cursor, size_t room) {
    close_stack(tracer, cursor);
    arrsetcap(tracer->stack, arrlenu(tracer->stack) + room);
    return open_stack(tracer);
}

INLINE void make_room(Tracer *tracer, Cursor *cursor, size_t room) {
    if (UNLIKELY((size_t)(cursor->end - cursor->top) < room))
        *cursor = grow_stack(tracer, *cursor, room);
}

INLINE bool needs_tracing(Ref ref, bool young_only) {
    return young_only ? is_in_young_block((void *)((uintptr_t)ref << REF_SHIFT)) : ref != 0;
}

/* The slot is always written, so that there is no branch to mispredict. */
INLINE void push(Cursor *cursor, Ref ref, bool young_only) {
    *cursor->top = (MarkTask){ref, 0};
    cursor->top += needs_tracing(ref, young_only);
}

INLINE void push_one(Tracer *tracer, Cursor *cursor, const Object *object, bool young_only) {
    make_room(tracer, cursor, 1);
    push(cursor, ref_encode(object), young_only);
}

INLINE void push_fields(Tracer *tracer, Cursor *cursor, const Object *object, RefMap map, bool young_only) {
    make_room(tracer, cursor, map.count);
    for (uint32_t i = 0; i < map.count; i++)
        push(cursor, FIELD_AT(Ref, object, map.offsets[i]), young_only);
}

INLINE void push_elements(Tracer *tracer, Cursor *cursor, const Ref *low, const Ref *high, bool young_only) {
    make_room(tracer, cursor, (size_t)(high - low));
    while (high > low)
        push(cursor, *--high, young_only);
}

/* Scans one chunk, and leaves the rest of `span` as tasks of doubling sizes, which other markers can take.
 * A task's span is the lowest set bit of its first element. */
INLINE void scan_array_part(Tracer *tracer, Cursor *cursor, const Array *array, uint32_t first, uint32_t span,
                            bool young_only) {
    uint32_t count = (uint32_t)array->length - first;
    if (count > ARRAY_CHUNK) {
        make_room(tracer, cursor, 32);
        for (uint32_t half = span / 2; half >= ARRAY_CHUNK; half /= 2) {
            if (half < count)
                *cursor->top++ = (MarkTask){ref_encode(array), first + half};
        }
        count = ARRAY_CHUNK;
    }
    const Ref *low = (const Ref *)array->data + first;
    push_elements(tracer, cursor, low, low + count, young_only);
}

INLINE void scan_referent(Tracer *tracer, Cursor *cursor, Object *reference, bool young_only) {
    Object *referent = field_load(reference, classlib_layout.reference_referent);
    if (!needs_tracing(ref_encode(referent), young_only))
        return;
    if (reference_holds_strongly(reference))
        push_one(tracer, cursor, referent, young_only);
    else
        arrput(tracer->references, reference);
}

INLINE void scan_mirror(Tracer *tracer, Cursor *cursor, const Object *mirror, bool young_only) {
    const Class *class = FIELD_AT(Class *, mirror, classlib_layout.mirror_class);
    if (!class)
        return;
    push_fields(tracer, cursor, mirror, class->static_refs, young_only);
    if (young_only)
        return;
    if (class->array_class)
        push_one(tracer, cursor, class->array_class->mirror, false);
    if (class->nest_host)
        push_one(tracer, cursor, class->nest_host->mirror, false);
}

/* Through its loader a class keeps its supertypes, and all that it has resolved by name. */
INLINE void scan_loader(Tracer *tracer, Cursor *cursor, const Object *object) {
    const Loader *loader = FIELD_AT(Loader *, object, classlib_layout.loader_record);
    if (!loader)
        return;
    push_one(tracer, cursor, loader->object, false); /* A clone shares the record of its original. */
    for (ptrdiff_t i = 0; i < arrlen(loader->kept); i++)
        push_one(tracer, cursor, loader->kept[i], false);
}

/* All that an object refers to, but for an array's elements. */
INLINE void scan_fields(Tracer *tracer, Cursor *cursor, Object *object, const Class *class, bool young_only) {
    push_fields(tracer, cursor, object, class->instance_refs, young_only);
    if (!young_only && UNLIKELY(!class->is_permanent))
        push_one(tracer, cursor, class->mirror, young_only);
    if (LIKELY(class->shape == SHAPE_INSTANCE || class_is_array(class)))
        return;
    if (class->shape == SHAPE_MIRROR)
        scan_mirror(tracer, cursor, object, young_only);
    else if (class->shape != SHAPE_LOADER)
        scan_referent(tracer, cursor, object, young_only);
    else if (!young_only)
        scan_loader(tracer, cursor, object);
}

void tracer_add(Tracer *tracer, const Object *object) {
    if (needs_tracing(ref_encode(object), tracer->young_only))
        arrput(tracer->stack, ((MarkTask){ref_encode(object), 0}));
}

void tracer_scan(Tracer *tracer, Object *object, const char *low, const char *high) {
    const Class *class = object_class(object);
    Cursor cursor = open_stack(tracer);
    scan_fields(tracer, &cursor, object, class, tracer->young_only);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        const Ref *first = (const Ref *)((Array *)object)->data;
        const Ref *end = first + ((Array *)object)->length;
        first = first > (const Ref *)low ? first : (const Ref *)low;
        end = end < (const Ref *)high ? end : (const Ref *)high;
        if (first < end)
            push_elements(tracer, &cursor, first, end, tracer->young_only);
    }
    close_stack(tracer, cursor);
}

typedef struct Prefetched {
    Object *object;
    BlockHeader *header;
} Prefetched;

INLINE Prefetched prefetch(Object *object) {
    BlockHeader *header = block_header(object);
    __builtin_prefetch(object);
    __builtin_prefetch(&header->mark_count, 1);
    __builtin_prefetch(cell_mark(header, object), 1);
    return (Prefetched){object, header};
}

/* Returns the bytes that it marked. */
INLINE size_t mark_and_scan(Tracer *tracer, Cursor *cursor, Prefetched next, bool young_only) {
    if (!cell_try_mark(next.header, next.object))
        return 0;
    if (next.header->descriptor) {
        const Class *class = object_class(next.object);
        scan_fields(tracer, cursor, next.object, class, young_only);
        if (class->shape == SHAPE_REFERENCE_ARRAY)
            scan_array_part(tracer, cursor, (Array *)next.object, 0, 1u << 31, young_only);
    }
    return next.header->cell_size;
}

INLINE void run(Tracer *tracer, size_t budget, bool young_only) {
    Prefetched queue[PREFETCH_DISTANCE];
    size_t entered = 0, left = 0, marked_bytes = 0;
    Cursor cursor = open_stack(tracer);
    for (;;) {
        if (entered - left < PREFETCH_DISTANCE && cursor.top > tracer->stack && entered < budget) {
            MarkTask task = *--cursor.top;
            Object *object = ref_decode(task.object);
            uint32_t first = task.first_element;
            if (UNLIKELY(first))
                scan_array_part(tracer, &cursor, (Array *)object, first, first & -first, young_only);
            else
                queue[entered++ % PREFETCH_DISTANCE] = prefetch(object);
        } else if (left < entered) {
            marked_bytes += mark_and_scan(tracer, &cursor, queue[left++ % PREFETCH_DISTANCE], young_only);
        } else {
            break;
        }
    }
    close_stack(tracer, cursor);
    tracer->marked_bytes += marked_bytes;
}

bool tracer_run(Tracer *tracer, size_t budget) {
    if (tracer->young_only)
        run(tracer, budget, true);
    else
        run(tracer, budget, false);
    return arrlen(tracer->stack) == 0;
}

void tracer_free(Tracer *tracer) {
    arrfree(tracer->stack);
    arrfree(tracer->references);
}
