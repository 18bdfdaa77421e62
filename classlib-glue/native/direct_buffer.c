/* java.nio's direct buffers, for JNI. */
#include "classlib-glue/library.h"
#include "classlib-glue/native/jni_hooks.h"
#include "classlib-glue/releases/release.h"
#include "vm/object/instance.h"

Object *direct_buffer_new(Thread *thread, void *address, int32_t capacity) {
    Class *class = library_class(thread, LIB_DIRECT_BYTE_BUFFER);
    if (!class)
        return NULL;
    Value arguments[] = {long_value((intptr_t)address), long_value(capacity)}; /* It reads as an int too. */
    return instance_construct(thread, class, release->direct_buffer_constructor, arguments);
}

bool direct_buffer_extent(const Object *buffer, void **address, int32_t *capacity) {
    const Class *direct = library_class_if_loaded(LIB_DIRECT_BUFFER);
    if (!direct || !object_is_instance(buffer, direct))
        return false;
    *address = FIELD_AT(void *, buffer, library_fields.buffer_address);
    *capacity = FIELD_AT(int32_t, buffer, library_fields.buffer_capacity);
    return true;
}
