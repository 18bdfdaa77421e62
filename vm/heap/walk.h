/* Visiting the whole heap. */
#pragma once

#include "vm/object/object.h"

/* For any address. The caller is in the Java state. */
bool heap_has_object_at(const void *address);

/* The world is stopped. Objects that have died but are not yet collected are visited too. */
void heap_for_each_object(void (*visit)(Object *object, void *context), void *context);
