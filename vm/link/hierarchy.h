/* The subclass tree. A new class joins it, and sets is_overridden on the methods that it overrides, under
 * the hierarchy lock and before any instance can exist. The compiler installs code under the same lock,
 * so code never outlives the shape of the tree that it assumed. */
#pragma once

#include "vm/link/class.h"

void hierarchy_lock(Thread *thread);
void hierarchy_unlock(void);

/* Links the class in, then calls dependencies_class_added (vm/code/dependencies.h). Needs the lock. */
void hierarchy_add(Thread *thread, Class *class);

/* The one loaded non-abstract class that is a subtype of `class`, which may be an interface.
 * NULL if there are none or several. Needs the lock. */
Class *hierarchy_only_concrete_subtype(const Class *class);
