/* Dropping compiled code when something that it assumed stops being true. */
#pragma once

#include "vm/link/class.h"

/* `class` has joined the hierarchy. The hierarchy lock is held. May stop the world. */
void dependencies_class_added(Thread *thread, Class *class);

/* Stores a CallSite's new target at `offset`, and drops the code that inlined the old one. */
void dependencies_set_call_site_target(Thread *thread, Object *call_site, size_t offset, Object *target);
