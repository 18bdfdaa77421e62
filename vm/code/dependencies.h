/* Dropping compiled code when something that it assumed stops being true. */
#pragma once

#include "vm/link/member.h"

/* `class` has joined the hierarchy. The hierarchy lock is held. May stop the world. */
void dependencies_class_added(Thread *thread, Class *class);

/* Stores a CallSite's new target at `offset`, and drops the code that inlined the old one. */
void dependencies_set_call_site_target(Thread *thread, Object *call_site, size_t offset, Object *target);

/* Whether the call site has cost so much code that its target should no longer be assumed. May stop. */
bool dependencies_is_unsteady(Thread *thread, const Object *call_site);

/* An instruction outside an initializer is about to write this final field. May stop the world. */
void dependencies_final_reassigned(Thread *thread, Field *field);

typedef struct Assumption {
    enum { NOT_OVERRIDDEN, ONLY_CONCRETE_SUBTYPE, CALL_SITE_TARGET, NOT_REASSIGNED } kind;
    /* A change to the class or its subclasses, the call site or the Field is what can break the assumption.
     */
    const void *subject;
    const void *answer; /* The Method of that class, the subtype or the target. */
} Assumption;

/* These need the hierarchy lock. `assumptions` is an stb_ds array. */
bool assumptions_hold(const Assumption *assumptions);
void dependencies_add(CompiledCode *code);
void dependencies_remove(CompiledCode *code);

/* Makes the code invalid, and has its method profiled for a while before it is compiled again.
 * `reason` is for the compile log. */
void dependencies_invalidate(CompiledCode *code, const char *reason);

/* For a full collection, once its marks are final. */
void dependencies_forget_dead_call_sites(void);
