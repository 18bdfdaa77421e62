/* Making objects. Each function returns NULL with an exception pending if it fails. */
#pragma once

#include "vm/object/object.h"

typedef struct Thread Thread;

/* A zeroed instance. Neither initializes the class nor checks that it can be instantiated. */
MUST_CHECK Object *instance_new(Thread *thread, Class *class);

/* Initializes the class, allocates, and runs the constructor. `arguments` leaves out the receiver. */
MUST_CHECK Object *instance_construct(Thread *thread, Class *class, const char *descriptor,
                                      const Value *arguments);

/* Object.clone, for instances and arrays, with its check for Cloneable. */
MUST_CHECK Object *object_clone(Thread *thread, Object *original);

/* The same without stopping or throwing; NULL if that cannot be done. */
Object *object_clone_inline(Thread *thread, const Object *original);

size_t object_size(const Object *object);
