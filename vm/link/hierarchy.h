/* The class hierarchy. A new class joins it, and sets is_overridden on the methods that it overrides, under
 * the hierarchy lock and before any instance can exist. The compiler installs code under the same lock,
 * so code never outlives the hierarchy that it assumed.
 * The lock's holder stops only where all that it guards is whole, so a collection changes that without it. */
#pragma once

#include "vm/link/class.h"

void hierarchy_lock(Thread *thread);
void hierarchy_unlock(void);

/* Links the class in, then calls dependencies_class_added (vm/code/dependencies.h). Needs the lock. */
void hierarchy_add(Thread *thread, Class *class);

/* The one loaded non-abstract class that is a subtype of `class`, which may be an interface.
 * NULL if there are none or several. Needs the lock. */
Class *hierarchy_only_concrete_subtype(const Class *class);

/* For a class that lives on. It goes on counting as having several subtypes, or overridden methods, if it
 * ever did: the classes that come next are likely to resemble those that went. */
void hierarchy_forget_unloading(Class *class);
