/* An exact root goes straight to the tracer. A possible one counts only if it names an old or young object,
 * so a stale word never revives one that an earlier collection found dead. */
#include "vm/heap/roots.h"

#include "vm/code/compiled_code.h"
#include "vm/heap/blocks.h"
#include "vm/heap/handles.h"
#include "vm/heap/heap.h"
#include "vm/heap/references.h"
#include "vm/heap/root_visitor.h"
#include "vm/heap/shunned_blocks.h"
#include "vm/heap/verify.h"
#include "vm/link/unloading.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/sanitizer.h"
#include "vm/thread/continuation/parked_stacks.h"
#include "vm/thread/monitor.h"

#include <pthread.h>

struct RootVisitor {
    Tracer *tracer;
};

void visit_root(RootVisitor *visitor, Object *object) {
    if (UNLIKELY(flags.verify_heap))
        verify_root(object);
    tracer_add(visitor->tracer, object);
}

static Object *object_or_shun(uintptr_t address) {
    Object *object = object_containing(address);
    if (!object)
        shun_block_of(address);
    return object;
}

void visit_possible_ref(RootVisitor *visitor, Ref ref) {
    uintptr_t address = (uintptr_t)ref << REF_SHIFT;
    if (address < heap_start || address % GRANULE_SIZE != 0)
        return;
    Object *object = object_or_shun(address);
    if ((uintptr_t)object == address)
        tracer_add(visitor->tracer, object);
}

/* AddressSanitizer's red zones are passed over: they are never written, so their stale words would last. */
NO_ADDRESS_CHECKS void visit_possible_roots(RootVisitor *visitor, const void *low, const void *high) {
    const uintptr_t *word = (const uintptr_t *)align_up((uintptr_t)low, sizeof *word);
    for (; word + 1 <= (const uintptr_t *)high; word++) {
        if (!is_poisoned(word) && *word >= heap_start && *word < HEAP_RANGE_END)
            tracer_add(visitor->tracer, object_or_shun(*word));
    }
    const Ref *ref = (const Ref *)align_up((uintptr_t)low, sizeof *ref);
    for (; ref + 1 <= (const Ref *)high; ref++) {
        if (!is_poisoned(ref))
            visit_possible_ref(visitor, *ref);
    }
}

bool object_survives(const Object *object) {
    return cell_is_old(block_header(object), object);
}

/* Once one of these has survived a collection it is old, and minor collections need not be told of it again.
 */
static Object **newly_kept;
static pthread_mutex_t newly_kept_lock = PTHREAD_MUTEX_INITIALIZER;

void heap_keep_until_full(Object *object) {
    object_pin(object);
    pthread_mutex_lock(&newly_kept_lock);
    arrput(newly_kept, object);
    pthread_mutex_unlock(&newly_kept_lock);
}

void roots_take_newly_kept(Tracer *minor, Tracer *cycle) {
    for (ptrdiff_t i = 0; minor && i < arrlen(newly_kept); i++) {
        visit_root(&(RootVisitor){minor}, newly_kept[i]);
        if (cycle)
            tracer_add(cycle, newly_kept[i]);
    }
    arrfree(newly_kept);
}

void roots_gather(Tracer *tracer) {
    RootVisitor visitor = {tracer};
    shunned_blocks_forget();
    parked_stacks_settle();
    monitors_deflate(&visitor, trace_is_minor(tracer->mode));
    threads_visit_roots(&visitor);
    if (!trace_is_minor(tracer->mode)) {
        classes_visit_roots(&visitor);
        code_visit_roots(&visitor);
    }
    handles_visit_roots(&visitor);
    pending_references_visit(&visitor, trace_is_minor(tracer->mode));
}

Object **roots_found_by(void (*visit)(RootVisitor *visitor, void *context), void *context) {
    Tracer tracer = {.mode = TRACE_ALL};
    visit(&(RootVisitor){&tracer}, context);
    Object **objects = NULL;
    for (ptrdiff_t i = 0; i < arrlen(tracer.stack); i++)
        arrput(objects, ref_decode(tracer.stack[i].object));
    tracer_free(&tracer);
    return objects;
}

static void visit_all(RootVisitor *visitor, void *unused) {
    roots_gather(visitor->tracer);
    parked_stacks_visit_roots(visitor);
}

Object **roots_of_full_collection(void) {
    return roots_found_by(visit_all, NULL);
}
