/* The records of loaders, each with a list of the classes that it defined and a table of those that it
 * initiated. Both change only in the Java state and with no safepoint in between, so a collection always
 * finds them whole. */
#include "vm/link/loader_table.h"

#include "vm/classlib_hooks.h"
#include "vm/heap/heap.h"
#include "vm/link/array_class.h"
#include "vm/link/lookalikes.h"
#include "vm/link/mirror.h"
#include "vm/link/module.h"
#include "vm/support/containers.h"
#include "vm/support/table_storage.h"
#include "vm/thread/monitor.h"

#include <ck_hs.h>
#include <pthread.h>

Loader boot_loader = {.is_builtin = true, .is_privileged = true};

static Loader *_Atomic all_loaders;
static pthread_mutex_t new_loader_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t keep_lock = PTHREAD_MUTEX_INITIALIZER;

/* A table holds the addresses of its classes' `name` members, so any pointer to a name serves as a key. */
typedef const Symbol *const *NameKey;

static unsigned long key_hash(const void *key, unsigned long seed) {
    return (*(NameKey)key)->hash;
}

static bool keys_equal(const void *one, const void *other) {
    return *(NameKey)one == *(NameKey)other;
}

static void loader_start(Loader *loader, unsigned long expected_classes) {
    loader->initiated = checked_calloc(1, sizeof(ck_hs_t));
    if (!ck_hs_init(loader->initiated, CK_HS_MODE_SPMC | CK_HS_MODE_OBJECT, key_hash, keys_equal,
                    &table_storage, 2 * expected_classes, 0))
        fatal("cannot make a loader's table of classes");
    modules_add_loader(loader);
    loader->next = all_loaders;
    all_loaders = loader;
}

void loader_start_boot(void) {
    loader_start(&boot_loader, 1024);
}

Loader *loader_of(Object *loader_object) {
    if (!loader_object)
        return &boot_loader;
    Loader *_Atomic *record = &FIELD_AT(Loader * _Atomic, loader_object, classlib_layout.loader_record);
    if (LIKELY(*record))
        return *record;
    pthread_mutex_lock(&new_loader_lock);
    if (!*record) {
        Loader *loader = checked_calloc(1, sizeof(Loader));
        loader->object = loader_object;
        heap_keep_until_full(loader_object);
        loader->is_builtin = classlib_hooks.loader_is_builtin(loader_object);
        loader->is_privileged = classlib_hooks.loader_is_privileged(loader_object);
        loader_start(loader, 8);
        *record = loader;
    }
    pthread_mutex_unlock(&new_loader_lock);
    return *record;
}

void loader_keep(Loader *loader, Object *object) {
    if (!object)
        return;
    heap_keep_until_full(object);
    pthread_mutex_lock(&keep_lock);
    arrput(loader->kept, object);
    pthread_mutex_unlock(&keep_lock);
}

bool loader_needs_lock(const Loader *loader) {
    return loader->object && !field_load(loader->object, classlib_layout.loader_parallel_lock_map);
}

void loader_lock(Thread *thread, const Loader *loader) {
    if (loader_needs_lock(loader))
        monitor_enter(thread, loader->object);
}

void loader_unlock(Thread *thread, const Loader *loader) {
    if (loader_needs_lock(loader))
        monitor_exit(thread, loader->object);
}

void loader_add_defined(Class *class) {
    class->next_in_loader = class->loader->defined;
    class->loader->defined = class;
    lookalikes_add(class);
    heap_keep_until_full(class->mirror);
    mirror_update_module(class); /* The walk that follows java.base's definition may have missed it. */
}

void loader_add_initiated(Loader *loader, Class *class) {
    if (!ck_hs_put_unique(loader->initiated, class->name->hash, &class->name))
        fatal("cannot record class %s", class->name->text);
    if (class->loader != loader && !class->is_permanent)
        loader_keep(loader, class->mirror);
}

static Class *find_array(Loader *loader, const Symbol *name) {
    ArrayName array;
    if (!array_name_parse(name, &array))
        return NULL;
    Class *class = array.primitive ? array.primitive : loader_find_loaded(loader, array.element_name);
    for (unsigned i = 0; class && i < array.dimensions; i++)
        class = class->array_class;
    return class;
}

Class *loader_find_loaded(Loader *loader, const Symbol *name) {
    if (name->text[0] == '[')
        return find_array(loader, name);
    char *key = ck_hs_get(loader->initiated, name->hash, &name);
    return key ? (Class *)(key - offsetof(Class, name)) : NULL;
}

void classes_for_each(void (*visit)(Class *class, void *context), void *context) {
    for (Loader *loader = all_loaders; loader; loader = loader->next)
        for (Class *class = loader->defined; class; class = class->next_in_loader)
            visit(class, context);
}

void loaders_for_each(void (*visit)(Loader *loader, void *context), void *context) {
    for (Loader *loader = all_loaders; loader; loader = loader->next)
        visit(loader, context);
}

static void loader_free(Loader *loader) {
    modules_free_loader(loader);
    ck_hs_destroy(loader->initiated);
    free(loader->initiated);
    arrfree(loader->kept);
    free(loader);
}

static void drop_unloading_classes(Loader *loader) {
    for (Class **link = (Class **)&loader->defined; *link;) {
        if ((*link)->is_unloading)
            *link = (*link)->next_in_loader;
        else
            link = &(*link)->next_in_loader;
    }
}

void loaders_drop_unloading(void) {
    for (Loader **link = (Loader **)&all_loaders, *loader; (loader = *link);) {
        if (loader->is_unloading) {
            *link = loader->next;
            loader_free(loader);
        } else {
            drop_unloading_classes(loader);
            link = &loader->next;
        }
    }
}
