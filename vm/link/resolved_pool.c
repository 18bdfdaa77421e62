/* The slots of a pool, made on its first resolution. A failure is the error's address plus one; its class
 * retains the error. */
#include "vm/link/resolved_pool.h"

#include "vm/classlib_hooks.h"
#include "vm/link/class_memory.h"
#include "vm/object/exception.h"
#include "vm/object/instance.h"
#include "vm/thread/thread.h"

enum { FAILURE_TAG = 1 };

static ResolvedSlot *slots_of(const ClassFile *file) {
    return __atomic_load_n(&file->resolved, __ATOMIC_ACQUIRE);
}

ResolvedSlot *resolved_slot(const ClassFile *file, unsigned index) {
    if (UNLIKELY(!slots_of(file))) {
        ResolvedSlot *none = NULL, *slots = class_alloc(file->class, file->pool_count * sizeof(ResolvedSlot));
        __atomic_compare_exchange_n(&((ClassFile *)file)->resolved, &none, slots, false, __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST);
    }
    return &slots_of(file)[index];
}

static bool is_failure(const void *content) {
    return (uintptr_t)content & FAILURE_TAG;
}

void *resolved_result(const ClassFile *file, unsigned index) {
    ResolvedSlot *slots = slots_of(file);
    void *content = slots ? slots[index] : NULL;
    return is_failure(content) ? NULL : content;
}

/* Throws an error of the same class, message and cause, with the stack trace of this attempt. */
static void throw_again(Thread *thread, Object *error) {
    static const char with_message[] = "(Ljava/lang/String;)V";
    Class *class = object_class(error);
    if (thread->is_linking_early ||
        !class_declared_method(class, SYMBOL("<init>"), symbol_of(with_message))) {
        thread->exception = error;
        return;
    }
    Value message = object_value(field_load(error, classlib_layout.throwable_message));
    Object *copy = instance_construct(thread, class, with_message, &message);
    if (!copy)
        return;
    Object *cause = field_load(error, classlib_layout.throwable_cause);
    if (cause != error) /* A throwable is its own cause until it is given one. */
        field_store(copy, classlib_layout.throwable_cause, cause);
    thread->exception = copy;
}

void *slot_outcome(Thread *thread, ResolvedSlot *slot) {
    void *content = *slot;
    if (LIKELY(!is_failure(content)))
        return content;
    throw_again(thread, (Object *)((char *)content - FAILURE_TAG));
    return NULL;
}

void *slot_settle(Thread *thread, Class *class, ResolvedSlot *slot, void *result) {
    void *unset = NULL;
    if (result)
        return atomic_compare_exchange_strong(slot, &unset, result) ? result : slot_outcome(thread, slot);
    if (!exception_is(thread, EXC_LINKAGE))
        return NULL;
    Object *error = exception_take(thread);
    if (!class_retain(thread, class, error))
        return NULL;
    if (!atomic_compare_exchange_strong(slot, &unset, (char *)error + FAILURE_TAG))
        return slot_outcome(thread, slot);
    thread->exception = error;
    return NULL;
}
