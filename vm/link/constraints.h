/* Loader constraints (JVMS 5.3.4). A function that takes the thread fails through its result, with a
 * LinkageError pending. */
#pragma once

#include "vm/link/loader.h"
#include "vm/link/member.h"

/* `loader` is about to be recorded as an initiating loader of `class`. Returns the other class that a
 * constraint demands of it, or else NULL, and then the constraint demands this one. Needs the hierarchy lock.
 */
const Class *constraints_admit(const Loader *loader, const Class *class);
void throw_constrained_load(Thread *thread, const Loader *loader, const Class *class, const Class *demanded);

/* For a reference from a class to a member; `named` is the class in which the reference looks. */
MUST_CHECK bool constrain_field(Thread *thread, const Class *from, const Field *field);
MUST_CHECK bool constrain_method(Thread *thread, const Class *from, const Class *named, const Method *method);

/* Whether such a reference would constrain no class that is yet to be loaded. */
bool constraints_are_decided(const Symbol *descriptor, const Class *from, const Class *holder);

/* For the methods that the class selects in place of those of its supertypes (JVMS 5.4.2). */
MUST_CHECK bool constrain_overrides(Thread *thread, const Class *class);

/* The world is stopped. */
void constraints_forget_unloading(void);
