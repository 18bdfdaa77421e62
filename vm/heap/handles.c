/* Handles are cut from slabs that are never freed. A free handle holds NULL. */
#include "vm/heap/handles.h"

#include "vm/heap/root_visitor.h"
#include "vm/object/object.h"
#include "vm/support/containers.h"

#include <pthread.h>

enum { HANDLES_PER_SLAB = 256 };

typedef struct HandleTable {
    pthread_mutex_t lock;
    Handle **slabs;
    Handle **unused;
} HandleTable;

static HandleTable strong = {PTHREAD_MUTEX_INITIALIZER}, weak = {PTHREAD_MUTEX_INITIALIZER};

static Handle *table_add(HandleTable *table, Object *object) {
    pthread_mutex_lock(&table->lock);
    if (arrlen(table->unused) == 0) {
        Handle *slab = checked_calloc(HANDLES_PER_SLAB, sizeof *slab);
        arrput(table->slabs, slab);
        for (size_t i = 0; i < HANDLES_PER_SLAB; i++)
            arrput(table->unused, &slab[i]);
    }
    Handle *handle = arrpop(table->unused);
    pthread_mutex_unlock(&table->lock);
    object_pin(object);
    handle->object = object;
    return handle;
}

static void table_remove(HandleTable *table, Handle *handle) {
    handle->object = NULL;
    pthread_mutex_lock(&table->lock);
    arrput(table->unused, handle);
    pthread_mutex_unlock(&table->lock);
}

Handle *handle_new(Object *object) {
    return table_add(&strong, object);
}

void handle_free(Handle *handle) {
    table_remove(&strong, handle);
}

Handle *weak_handle_new(Object *object) {
    return table_add(&weak, object);
}

void weak_handle_free(Handle *handle) {
    table_remove(&weak, handle);
}

void handles_visit_roots(RootVisitor *visitor) {
    for (ptrdiff_t slab = 0; slab < arrlen(strong.slabs); slab++) {
        for (size_t i = 0; i < HANDLES_PER_SLAB; i++)
            visit_root(visitor, strong.slabs[slab][i].object);
    }
}

void weak_handles_clear_dead(void) {
    for (ptrdiff_t slab = 0; slab < arrlen(weak.slabs); slab++) {
        for (Handle *handle = weak.slabs[slab]; handle < weak.slabs[slab] + HANDLES_PER_SLAB; handle++) {
            if (handle->object && !object_survives(handle->object))
                handle->object = NULL;
        }
    }
}
