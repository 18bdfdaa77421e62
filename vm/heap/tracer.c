/* Every reference that is traced names a live object's start: roots are checked before they get here, and
 * dead cells are never among them (see blocks.h). So the loop validates nothing.
 * Only a full collection follows the edges that lead through metadata (see heap_keep_until_full). */
#include "vm/heap/tracer.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/blocks.h"
#include "vm/heap/moving.h"
#include "vm/heap/references.h"
#include "vm/link/loader.h"
#include "vm/support/containers.h"
#include "vm/thread/continuation/parked_stacks.h"

#define INLINE static inline __attribute__((always_inline))

enum { PREFETCH_DISTANCE = 16, NEIGHBOUR_DISTANCE = 192, ARRAY_CHUNK = 128 };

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

INLINE bool needs_tracing(Ref ref, TraceMode mode) {
    return trace_is_minor(mode) ? is_in_young_block((void *)((uintptr_t)ref << REF_SHIFT)) : ref != 0;
}

/* A task to move an object names the slot that refers to it: the eight bytes that it lies in, and 1 or 2 for
 * the half. No part of an array starts there. */
INLINE MarkTask slot_task(const Ref *slot) {
    return (MarkTask){(Ref)((uintptr_t)slot >> REF_SHIFT), 1 + (uintptr_t)slot / sizeof *slot % 2};
}

INLINE Ref *task_slot(MarkTask task) {
    return (Ref *)((uintptr_t)task.object << REF_SHIFT) + task.first_element - 1;
}

/* The task is always written, so that there is no branch to mispredict. */
INLINE void push(Cursor *cursor, const Ref *slot, TraceMode mode) {
    Ref ref = __atomic_load_n(slot, __ATOMIC_RELAXED);
    *cursor->top = trace_moves(mode) ? slot_task(slot) : (MarkTask){ref, 0};
    cursor->top += needs_tracing(ref, mode);
}

/* For an edge through metadata. */
INLINE void push_kept(Tracer *tracer, Cursor *cursor, const Object *object) {
    make_room(tracer, cursor, 1);
    push(cursor, &(Ref){ref_encode(object)}, TRACE_ALL);
}

INLINE void push_fields(Tracer *tracer, Cursor *cursor, const Object *object, RefMap map, TraceMode mode) {
    make_room(tracer, cursor, map.count);
    for (uint32_t i = 0; i < map.count; i++)
        push(cursor, &FIELD_AT(Ref, object, map.offsets[i]), mode);
}

INLINE void push_elements(Tracer *tracer, Cursor *cursor, const Ref *low, const Ref *high, TraceMode mode) {
    make_room(tracer, cursor, (size_t)(high - low));
    while (high > low)
        push(cursor, --high, mode);
}

/* Scans one chunk, and leaves the rest of `span` as tasks of doubling sizes, which other markers can take.
 * A task's span is the lowest set bit of its first element. */
INLINE void scan_array_part(Tracer *tracer, Cursor *cursor, const Array *array, uint32_t first, uint32_t span,
                            TraceMode mode) {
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
    push_elements(tracer, cursor, low, low + count, mode);
}

INLINE void scan_referent(Tracer *tracer, Cursor *cursor, Object *reference, TraceMode mode) {
    Object *referent = field_load(reference, classlib_layout.reference_referent);
    if (!needs_tracing(ref_encode(referent), mode))
        return;
    if (reference_holds_strongly(reference, tracer->soft_idle_limit))
        push_fields(tracer, cursor, reference, (RefMap){&classlib_layout.reference_referent, 1}, mode);
    else
        arrput(tracer->references, reference);
}

INLINE void scan_mirror(Tracer *tracer, Cursor *cursor, const Object *mirror, TraceMode mode) {
    const Class *class = FIELD_AT(Class *, mirror, classlib_layout.mirror_class);
    if (!class)
        return;
    push_fields(tracer, cursor, mirror, class->static_refs, mode);
    if (trace_is_minor(mode))
        return;
    if (class->array_class)
        push_kept(tracer, cursor, class->array_class->mirror);
    if (class->nest_host)
        push_kept(tracer, cursor, class->nest_host->mirror);
}

/* Through its loader a class keeps its supertypes, and all that it has resolved by name. */
INLINE void scan_loader(Tracer *tracer, Cursor *cursor, const Object *object) {
    const Loader *loader = FIELD_AT(Loader *, object, classlib_layout.loader_record);
    if (!loader)
        return;
    push_kept(tracer, cursor, loader->object); /* A clone shares the record of its original. */
    for (ptrdiff_t i = 0; i < arrlen(loader->kept); i++)
        push_kept(tracer, cursor, loader->kept[i]);
}

/* The holdings change only while the world is stopped. */
INLINE void scan_continuation(Tracer *tracer, Cursor *cursor, const Object *object, TraceMode mode) {
    const Continuation *continuation = trace_is_minor(mode) ? NULL : continuation_of(object);
    const StackHoldings *holdings = continuation ? continuation->holdings : NULL;
    if (holdings)
        push_elements(tracer, cursor, holdings->items, holdings->items + holdings->object_count, TRACE_ALL);
}

/* All that an object refers to, but for an array's elements. */
INLINE void scan_fields(Tracer *tracer, Cursor *cursor, Object *object, const Class *class, TraceMode mode) {
    push_fields(tracer, cursor, object, class->instance_refs, mode);
    if (!trace_is_minor(mode) && UNLIKELY(!class->is_permanent))
        push_kept(tracer, cursor, class->mirror);
    if (LIKELY(class->shape == SHAPE_INSTANCE || class_is_array(class)))
        return;
    if (class->shape == SHAPE_MIRROR)
        scan_mirror(tracer, cursor, object, mode);
    else if (class->shape == SHAPE_CONTINUATION)
        scan_continuation(tracer, cursor, object, mode);
    else if (class->shape != SHAPE_LOADER)
        scan_referent(tracer, cursor, object, mode);
    else if (mode == TRACE_REPAINT)
        arrput(tracer->loaders, object);
    else if (!trace_is_minor(mode))
        scan_loader(tracer, cursor, object);
}

void tracer_add(Tracer *tracer, const Object *object) {
    if (!needs_tracing(ref_encode(object), tracer->mode))
        return;
    if (trace_moves(tracer->mode))
        object_pin(object);
    arrput(tracer->stack, ((MarkTask){ref_encode(object), 0}));
}

void tracer_scan(Tracer *tracer, Object *object, const char *low, const char *high) {
    const Class *class = object_class(object);
    Cursor cursor = open_stack(tracer);
    scan_fields(tracer, &cursor, object, class, tracer->mode);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        const Ref *first = (const Ref *)((Array *)object)->data;
        const Ref *end = first + ((Array *)object)->length;
        first = first > (const Ref *)low ? first : (const Ref *)low;
        end = end < (const Ref *)high ? end : (const Ref *)high;
        if (first < end)
            push_elements(tracer, &cursor, first, end, tracer->mode);
    }
    close_stack(tracer, cursor);
}

typedef struct Prefetched {
    Object *object;
    union {
        BlockHeader *header;
        Ref *slot; /* If the trace moves; NULL for a root. */
    };
} Prefetched;

INLINE Prefetched prefetch(MarkTask task, TraceMode mode) {
    Ref *slot = trace_moves(mode) && task.first_element ? task_slot(task) : NULL;
    Object *object = slot ? ref_load(slot) : ref_decode(task.object);
    __builtin_prefetch(object, 1);
    /* A list gives the queue nothing to look ahead to, but its nodes were most likely allocated in order. */
    if (mode == TRACE_YOUNG)
        __builtin_prefetch((char *)object + NEIGHBOUR_DISTANCE, 1);
    if (trace_moves(mode)) {
        __builtin_prefetch((char *)object + CACHE_LINE_SIZE - GRANULE_SIZE);
        return (Prefetched){object, .slot = slot};
    }
    BlockHeader *header = block_header(object);
    __builtin_prefetch(&header->mark_count, 1);
    __builtin_prefetch(cell_mark(header, object), 1);
    return (Prefetched){object, .header = header};
}

/* Two markers that race may both succeed, which costs only a second scan. */
INLINE bool try_mark(Prefetched next, uint8_t colour, TraceMode mode) {
    uint8_t *mark = cell_mark(next.header, next.object);
    if (__atomic_load_n(mark, __ATOMIC_RELAXED) != (mode == TRACE_REPAINT ? other_colour(colour) : 0))
        return false;
    __atomic_store_n(mark, colour, __ATOMIC_RELAXED);
    if (mode != TRACE_REPAINT) {
        size_t count = __atomic_load_n(&next.header->mark_count, __ATOMIC_RELAXED);
        __atomic_store_n(&next.header->mark_count, count + 1, __ATOMIC_RELAXED);
    }
    return true;
}

INLINE void scan_object(Tracer *tracer, Cursor *cursor, Object *object, TraceMode mode) {
    const Class *class = object_class(object);
    scan_fields(tracer, cursor, object, class, mode);
    if (class->shape == SHAPE_REFERENCE_ARRAY)
        scan_array_part(tracer, cursor, (Array *)object, 0, 1u << 31, mode);
}

/* This and the next return the bytes that they marked. */
INLINE size_t mark_and_scan(Tracer *tracer, Cursor *cursor, Prefetched next, TraceMode mode) {
    if (!try_mark(next, tracer->colour, mode))
        return 0;
    if (mode != TRACE_REPAINT && !object_is_pinned(next.object)) {
        uint32_t lock_word = atomic_load_explicit(&next.object->lock_word, memory_order_relaxed);
        atomic_store_explicit(&next.object->lock_word, lock_word | OBJECT_IS_PINNED, memory_order_relaxed);
    }
    if (block_cell_kind(next.header) == CELL_SCANNED)
        scan_object(tracer, cursor, next.object, mode);
    return next.header->cell_size;
}

INLINE size_t move_and_scan(Tracer *tracer, Cursor *cursor, Prefetched next, TraceMode mode) {
    /* A slot that has two tasks may name the copy by now, and another marker may still be writing that.
     * In a full collection only the copies are in old blocks; see blocks_clear_marks. */
    if (trace_is_minor(mode) ? !is_in_young_block(next.object) : *block_state(next.object) == BLOCK_OLD)
        return 0;
    const _Atomic uint64_t *header = (_Atomic uint64_t *)next.object;
    uint64_t found = atomic_load_explicit(header, memory_order_relaxed);
    bool may_move = found % 2 && !(found >> 32 & OBJECT_IS_PINNED);
    size_t size = may_move ? movable_size(next.object, class_of_word((uint32_t)found)) : 0;
    Object *copy = size ? object_move(tracer->destinations, next.object, found, size, tracer->colour) : NULL;
    if (copy) {
        ref_store_unmarked(next.slot, ref_encode(copy));
        scan_object(tracer, cursor, copy, mode);
        return size;
    }
    Object *object = object_after_moving(next.object);
    if (object == next.object)
        return mark_and_scan(tracer, cursor, (Prefetched){object, .header = block_header(object)}, mode);
    ref_store_unmarked(next.slot, ref_encode(object));
    return 0;
}

INLINE void run(Tracer *tracer, size_t budget, TraceMode mode) {
    Prefetched queue[PREFETCH_DISTANCE];
    size_t entered = 0, left = 0, marked_bytes = 0;
    Cursor cursor = open_stack(tracer);
    for (;;) {
        if (entered - left < PREFETCH_DISTANCE && cursor.top > tracer->stack && entered < budget) {
            MarkTask task = *--cursor.top;
            uint32_t first = task.first_element;
            if (UNLIKELY(first >= ARRAY_CHUNK))
                scan_array_part(tracer, &cursor, (Array *)ref_decode(task.object), first, first & -first,
                                mode);
            else
                queue[entered++ % PREFETCH_DISTANCE] = prefetch(task, mode);
        } else if (left < entered) {
            Prefetched next = queue[left++ % PREFETCH_DISTANCE];
            marked_bytes += trace_moves(mode) ? move_and_scan(tracer, &cursor, next, mode)
                                              : mark_and_scan(tracer, &cursor, next, mode);
        } else {
            break;
        }
    }
    close_stack(tracer, cursor);
    tracer->marked_bytes += marked_bytes;
}

bool tracer_run(Tracer *tracer, size_t budget) {
    switch (tracer->mode) {
    case TRACE_YOUNG: run(tracer, budget, TRACE_YOUNG); break;
    case TRACE_MOVING: run(tracer, budget, TRACE_MOVING); break;
    case TRACE_ALL: run(tracer, budget, TRACE_ALL); break;
    case TRACE_ALL_MOVING: run(tracer, budget, TRACE_ALL_MOVING); break;
    case TRACE_REPAINT: run(tracer, budget, TRACE_REPAINT); break;
    }
    return arrlen(tracer->stack) == 0;
}

void tracer_scan_loaders(Tracer *tracer) {
    Cursor cursor = open_stack(tracer);
    for (ptrdiff_t i = 0; i < arrlen(tracer->loaders); i++)
        scan_loader(tracer, &cursor, tracer->loaders[i]);
    close_stack(tracer, cursor);
    arrfree(tracer->loaders);
}

void tracer_finish(Tracer *tracer) {
    do {
        tracer_scan_loaders(tracer);
        tracer_run(tracer, SIZE_MAX);
    } while (tracer->loaders);
}

static void append_objects(Object ***to, Object **from) {
    for (ptrdiff_t i = 0; i < arrlen(from); i++)
        arrput(*to, from[i]);
}

void tracer_merge(Tracer *to, Tracer *from) {
    for (ptrdiff_t i = 0; i < arrlen(from->stack); i++)
        arrput(to->stack, from->stack[i]);
    append_objects(&to->references, from->references);
    append_objects(&to->loaders, from->loaders);
    to->marked_bytes += from->marked_bytes;
    tracer_free(from);
}

void tracer_free(Tracer *tracer) {
    arrfree(tracer->stack);
    arrfree(tracer->references);
    arrfree(tracer->loaders);
}
