#include "vm/code/dependencies.h"

#include "vm/classlib_hooks.h"
#include "vm/code/compiled_code.h"
#include "vm/heap/heap.h"
#include "vm/heap/root_visitor.h"
#include "vm/interp/profile.h"
#include "vm/link/hierarchy.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"

/* How long invalidated methods are profiled again before the compiler hears of them. */
enum { REPROFILE_CALLS = 500, REPROFILE_BACK_EDGES = 5000 };

/* For each subject, an stb_ds array of the code that assumes something of it. */
static struct {
    const void *key;
    CompiledCode **value;
} *dependents;

/* Without a limit, a call site that keeps changing would have its callers compiled for ever, and a loop
 * around it would sink one native frame deeper with each new entry. */
enum { MAX_CALL_SITE_INVALIDATIONS = 16 };

static struct {
    const Object *key;
    unsigned value;
} *call_site_invalidations;

static bool assumption_holds(const Assumption *assumption) {
    switch (assumption->kind) {
    case NOT_OVERRIDDEN: return !((const Method *)assumption->answer)->is_overridden;
    case ONLY_CONCRETE_SUBTYPE:
        return hierarchy_only_concrete_subtype(assumption->subject) == assumption->answer;
    case CALL_SITE_TARGET:
        return field_load(assumption->subject, classlib_layout.call_site_target) == assumption->answer;
    case NOT_REASSIGNED: return !((const Field *)assumption->subject)->is_reassigned;
    }
    return false;
}

bool assumptions_hold(const Assumption *assumptions) {
    for (ptrdiff_t i = 0; i < arrlen(assumptions); i++) {
        if (!assumption_holds(&assumptions[i]))
            return false;
    }
    return true;
}

void dependencies_add(CompiledCode *code) {
    for (ptrdiff_t i = 0; i < arrlen(code->assumptions); i++) {
        const void *subject = code->assumptions[i].subject;
        CompiledCode **list = hmget(dependents, subject);
        if (arrlen(list) == 0 || arrlast(list) != code)
            arrput(list, code);
        hmput(dependents, subject, list);
    }
}

void dependencies_remove(CompiledCode *code) {
    for (ptrdiff_t i = 0; i < arrlen(code->assumptions); i++) {
        const void *subject = code->assumptions[i].subject;
        CompiledCode **list = hmget(dependents, subject);
        for (ptrdiff_t k = arrlen(list); k-- > 0;) {
            if (list[k] == code)
                arrdelswap(list, k);
        }
        if (list && arrlen(list) == 0) {
            arrfree(list);
            (void)hmdel(dependents, subject);
        }
    }
}

/* How an assumption about the subject has failed, or NULL if none has. */
static const char *failure_of(const CompiledCode *code, const void *subject) {
    static const char *const failures[] = {[NOT_OVERRIDDEN] = "method overridden",
                                           [ONLY_CONCRETE_SUBTYPE] = "new subtype",
                                           [CALL_SITE_TARGET] = "call site changed",
                                           [NOT_REASSIGNED] = "final field written"};
    for (ptrdiff_t i = 0; i < arrlen(code->assumptions); i++) {
        if (code->assumptions[i].subject == subject && !assumption_holds(&code->assumptions[i]))
            return failures[code->assumptions[i].kind];
    }
    return NULL;
}

void dependencies_invalidate(CompiledCode *code, const char *reason) {
    if (flags.compile_log)
        compiler_hooks->code_invalidated(&code->description, reason);
    code_take_out_of_use(code, CODE_INVALID);
    profile_set_alarm(code->description.method->code, REPROFILE_CALLS, REPROFILE_BACK_EDGES);
}

/* Returns whether any code became invalid. */
static bool invalidate_dependents(const void *subject) {
    CompiledCode **list = hmget(dependents, subject);
    bool found = false;
    for (ptrdiff_t i = 0; i < arrlen(list); i++) {
        const char *failure = list[i]->state == CODE_INVALID ? NULL : failure_of(list[i], subject);
        if (!failure)
            continue;
        dependencies_invalidate(list[i], failure);
        found = true;
    }
    return found;
}

void dependencies_class_added(Thread *thread, Class *class) {
    bool found = false;
    for (const Class *super = class->super; super; super = super->super)
        found |= invalidate_dependents(super);
    if (found)
        code_sweep(thread);
}

void dependencies_set_call_site_target(Thread *thread, Object *call_site, size_t offset, Object *target) {
    hierarchy_lock(thread);
    field_store(call_site, offset, target);
    if (invalidate_dependents(call_site)) {
        unsigned count = hmget(call_site_invalidations, call_site) + 1;
        hmput(call_site_invalidations, call_site, count);
        heap_keep_until_full(call_site);
        code_sweep(thread);
    }
    hierarchy_unlock();
}

void dependencies_forget_dead_call_sites(void) {
    for (ptrdiff_t i = hmlen(call_site_invalidations); i-- > 0;) {
        const Object *call_site = call_site_invalidations[i].key;
        if (!object_survives(call_site))
            (void)hmdel(call_site_invalidations, call_site);
    }
}

bool dependencies_is_unsteady(Thread *thread, const Object *call_site) {
    hierarchy_lock(thread);
    unsigned count = hmget(call_site_invalidations, call_site);
    hierarchy_unlock();
    return count >= MAX_CALL_SITE_INVALIDATIONS;
}

void dependencies_final_reassigned(Thread *thread, Field *field) {
    hierarchy_lock(thread);
    field->is_reassigned = true;
    if (invalidate_dependents(field))
        code_sweep(thread);
    hierarchy_unlock();
}
