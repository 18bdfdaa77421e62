/* The supertypes of a class that is being defined (JVMS 5.3.5, steps 3 and 4).
 * A function that takes the thread fails through its result, with an exception pending. */
#pragma once

#include "vm/link/loader.h"

/* Loads `super_name` for the class `name` that `loader` is defining, and detects circularity. */
MUST_CHECK Class *supertype_load(Thread *thread, Loader *loader, const Symbol *name,
                                 const Symbol *super_name);

/* With `super` and `interfaces` set: checks that the class may have them. */
MUST_CHECK bool supertypes_check(Thread *thread, const Class *class);

/* Fills in the display, and all_interfaces, in which each interface comes after its superinterfaces. */
void supertypes_flatten(Class *class);
