/* Handing out and taking back the slots of local references. */
#include "vm/jni/locals.h"

#include "vm/heap/root_visitor.h"
#include "vm/jni/check/checks.h"
#include "vm/jni/functions.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"

enum { BLOCK_SLOTS = 256 };

static Object **slot_at(const JniLocals *locals, uint32_t index) {
    return &locals->blocks[index / BLOCK_SLOTS][index % BLOCK_SLOTS];
}

static Object **take_slot(JniLocals *locals) {
    if (arrlenu(locals->reusable) > locals->frame.first_reusable)
        return arrpop(locals->reusable);
    if (UNLIKELY(locals->slot_count == arrlenu(locals->blocks) * BLOCK_SLOTS))
        arrput(locals->blocks, checked_calloc(BLOCK_SLOTS, sizeof(Object *)));
    return slot_at(locals, locals->slot_count++);
}

jobject jni_local(Thread *thread, const void *object) {
    if (!object)
        return NULL;
    Object **slot = take_slot(thread->jni_locals);
    *slot = (Object *)object;
    return (jobject)slot;
}

void jni_local_delete(JniLocals *locals, Object **slot) {
    if (!*slot)
        return;
    __atomic_store_n(slot, NULL, __ATOMIC_RELAXED); /* A collection may be reading it. */
    arrput(locals->reusable, slot);
}

bool jni_local_is_live(const JniLocals *locals, Object *const *slot) {
    for (size_t block = 0; block < arrlenu(locals->blocks); block++) {
        size_t offset = (uintptr_t)slot - (uintptr_t)locals->blocks[block];
        size_t index = offset / sizeof *slot;
        if (index < BLOCK_SLOTS && offset % sizeof *slot == 0)
            return block * BLOCK_SLOTS + index < locals->slot_count && *slot;
    }
    return false;
}

void jni_locals_push(JniLocals *locals) {
    LocalFrame enclosing = jni_locals_open_frame(locals);
    arrput(locals->pushed, enclosing);
}

void jni_locals_pop(JniLocals *locals) {
    if (jni_locals_have_pushed_frame(locals))
        jni_locals_close_frame(locals, arrpop(locals->pushed));
}

void jni_thread_start(Thread *thread) {
    thread->carrier->jni_functions = flags.check_jni ? jni_checked_table() : jni_function_table();
    thread->jni_locals = checked_calloc(1, sizeof(JniLocals));
}

void jni_thread_end(Thread *thread) {
    JniLocals *locals = thread->jni_locals;
    thread->jni_locals = NULL;
    for (size_t i = 0; i < arrlenu(locals->blocks); i++)
        free(locals->blocks[i]);
    arrfree(locals->blocks);
    arrfree(locals->reusable);
    arrfree(locals->pushed);
    free(locals);
}

void jni_visit_locals(const Thread *thread, RootVisitor *visitor) {
    const JniLocals *locals = thread->jni_locals;
    if (!locals)
        return;
    for (uint32_t i = 0; i < locals->slot_count; i++)
        visit_root(visitor, __atomic_load_n(slot_at(locals, i), __ATOMIC_RELAXED));
}
