/* The member of classlib_hooks with this name. */
#pragma once

#include "vm/classlib_hooks.h"

MUST_CHECK bool verify_by_inference(Thread *thread, const ClassFile *file);

/* The file that libverify means when it asks about this class. */
const ClassFile *file_being_verified(const Class *class);
