/* Scans each marked object with a tracer that is never run, and looks at what it would have traced. */
#include "vm/heap/verify.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/libgc.h"
#include "vm/heap/nursery.h"
#include "vm/heap/tracer.h"
#include "vm/support/containers.h"

static bool is_object(const Object *object) {
    return object_containing((uintptr_t)object) == object;
}

void verify_root(const Object *root) {
    if (root && !is_object(root))
        fatal("VerifyHeap: the root %p is not a live object", root);
}

/* There is no young block after a collection, so any object is a marked one. */
static void verify_target(const Object *holder, const Object *target) {
    if (!is_object(target))
        fatal("VerifyHeap: the %s at %p refers to %p, which was not kept: a store lacked its card mark, or "
              "stored a dead object",
              object_class(holder)->name->text, holder, target);
}

static void verify_object(Tracer *tracer, Object *object, size_t size) {
    tracer_scan(tracer, object, (char *)object, (char *)object + size);
    while (arrlen(tracer->stack) > 0)
        verify_target(object, ref_decode(arrpop(tracer->stack).object));
    if (arrlen(tracer->references) > 0)
        verify_target(object, field_load(arrpop(tracer->references), classlib_layout.reference_referent));
}

void verify_marks(void) {
    Tracer tracer = {0};
    for (char *block = (char *)HEAP_RANGE_START; block < (char *)libgc_used_end(); block += BLOCK_SIZE) {
        BlockHeader *header = block_header_if_used(block);
        if (!header || header->start != block || !header->descriptor)
            continue;
        for (uint32_t i = 0; i < block_cell_count(header); i++) {
            char *cell = block + i * header->cell_size;
            if (*cell_mark(header, cell) && cell_holds_object(cell))
                verify_object(&tracer, (Object *)cell, header->cell_size);
        }
    }
    tracer_free(&tracer);
}
