/* Mirrors, and the objects that a class keeps alive through its own. */
#include "vm/link/mirror.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/cycle.h"
#include "vm/heap/heap.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/link/module.h"
#include "vm/object/array.h"

#include <pthread.h>

Class *mirror_class(const Object *mirror) {
    return FIELD_AT(Class *, mirror, classlib_layout.mirror_class);
}

Object *mirror_create(Thread *thread, Class *class) {
    Object *mirror = heap_alloc(thread, known_classes[KNOWN_CLASS], class->mirror_size);
    if (!mirror)
        return NULL;
    FIELD_AT(Class *, mirror, classlib_layout.mirror_class) = class;
    field_store(mirror, classlib_layout.mirror_loader, class->loader->object);
    if (class_is_array(class))
        field_store(mirror, classlib_layout.mirror_component, class->element_class->mirror);
    class->mirror = mirror;
    mirror_update_module(class);
    classlib_hooks.mirror_created(class);
    return mirror;
}

void mirror_update_module(const Class *class) {
    Object *module = module_object(class->module);
    if (module && class->mirror)
        field_store(class->mirror, classlib_layout.mirror_module, module);
}

void mirror_disown(Thread *thread, Object *mirror) {
    FIELD_AT(Class *, mirror, classlib_layout.mirror_class) = primitive_classes[TYPE_VOID];
    cycle_await_marker(thread);
}

/* Retained objects fill a chain of arrays, each of which holds the one before it at index 0. */
enum { FIRST_CHUNK_LENGTH = 8, MAX_CHUNK_LENGTH = 256 };

static pthread_mutex_t retain_lock = PTHREAD_MUTEX_INITIALIZER; /* Never held across a safepoint. */

static Array *newest_chunk(const Class *class) {
    return (Array *)field_load(class->mirror, classlib_layout.mirror_retained);
}

/* Fails if the newest chunk is full and there is no `spare` to follow it. */
static bool try_retain(Class *class, Object *object, Array *spare) {
    pthread_mutex_lock(&retain_lock);
    Array *chunk = newest_chunk(class);
    if (!chunk || class->retained_count == (uint32_t)chunk->length) {
        if (spare) {
            element_store(spare, 0, chunk);
            field_store(class->mirror, classlib_layout.mirror_retained, spare);
            class->retained_count = 1;
        }
        chunk = spare;
    }
    if (chunk)
        element_store(chunk, (int32_t)class->retained_count++, object);
    pthread_mutex_unlock(&retain_lock);
    return chunk;
}

bool class_retain(Thread *thread, Class *class, Object *object) {
    object_pin(object);
    if (!object || try_retain(class, object, NULL))
        return true;
    const Array *full = newest_chunk(class);
    int32_t length = !full                             ? FIRST_CHUNK_LENGTH
                     : full->length < MAX_CHUNK_LENGTH ? full->length * 2
                                                       : full->length;
    Array *spare = array_new(thread, primitive_array_classes[TYPE_REFERENCE], length);
    return spare && try_retain(class, object, spare);
}
