/* Objects gathered while the world is stopped, when no Java array can be made: a growable array of handles.
 */
#pragma once

#include "vm/heap/handles.h"
#include "vm/object/array.h"
#include "vm/support/containers.h"

/* NULL with an exception pending if it fails. */
static inline Array *array_of_handles(Thread *thread, Class *element_class, Handle **handles) {
    Array *array = array_new_of(thread, element_class, (int32_t)arrlen(handles));
    for (int32_t i = 0; array && i < array->length; i++)
        element_store(array, i, handles[i]->object);
    return array;
}

static inline void handles_free(Handle **handles) {
    for (ptrdiff_t i = 0; i < arrlen(handles); i++)
        handle_free(handles[i]);
    arrfree(handles);
}
