/* Scans each marked object with a tracer that is never run, and looks at what it would have traced. */
#include "vm/heap/verify.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/blocks.h"
#include "vm/heap/libgc.h"
#include "vm/heap/references.h"
#include "vm/heap/walk.h"
#include "vm/support/containers.h"

void verify_root(const Object *root) {
    if (root && !heap_has_object_at(root))
        fatal("VerifyHeap: the root %p is not a live object", root);
}

/* There is no young block after a collection, so any object is a marked one. */
static void verify_target(const Object *holder, const Object *target) {
    if (!heap_has_object_at(target))
        fatal("VerifyHeap: the %s at %p refers to %p, which was not kept: a store lacked its card mark, or "
              "stored a dead object",
              object_class(holder)->name->text, holder, target);
}

static void verify_object(Object *object, void *context) {
    Tracer *tracer = context;
    const BlockHeader *header = block_header_if_used(object);
    if (!(object->lock_word & OBJECT_IS_PINNED))
        fatal("VerifyHeap: the %s at %p is old, but its header does not say so",
              object_class(object)->name->text, object);
    if (block_cell_kind(header) == CELL_LEAF)
        return;
    tracer_scan(tracer, object, (char *)object, (char *)object + header->cell_size);
    while (arrlen(tracer->stack) > 0)
        verify_target(object, ref_decode(arrpop(tracer->stack).object));
    if (arrlen(tracer->references) > 0)
        verify_target(object, field_load(arrpop(tracer->references), classlib_layout.reference_referent));
}

void verify_marks(void) {
    Tracer tracer = {.mode = TRACE_ALL, .soft_idle_limit = KEEP_NO_SOFT_REFERENCE};
    heap_for_each_object(verify_object, &tracer);
    tracer_free(&tracer);
}
