/* Making the java.lang.Class object of a class. Its statics follow the fields of java.lang.Class. */
#pragma once

#include "vm/link/class.h"

/* Sets class->mirror, which nothing keeps alive until the class is in its loader's list: the caller does
 * so until then. NULL with an exception pending if the heap is full. */
MUST_CHECK Object *mirror_create(Thread *thread, Class *class);

/* Sets the mirror's module. It is null for a mirror made before java.base was defined, until this is called
 * again. */
void mirror_update_module(const Class *class);

/* For a class that will be freed unpublished, since the collector may still come across its mirror.
 * A safepoint may pass. */
void mirror_disown(Thread *thread, Object *mirror);
