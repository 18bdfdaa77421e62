/* The classes that come from no file: arrays (JVMS 5.3.3) and primitive types. */
#pragma once

#include "vm/link/class.h"

typedef struct ArrayName {
    unsigned dimensions;
    Class *primitive; /* The innermost element type is one or the other. */
    const Symbol *element_name;
} ArrayName;

/* Takes any text that starts with a bracket, and returns false if it names no array class. */
MUST_CHECK bool array_name_parse(const Symbol *name, ArrayName *array);

/* Made once for each type, at boot. NULL with an exception pending if memory runs out. */
MUST_CHECK Class *primitive_class_new(Thread *thread, JavaType type);
