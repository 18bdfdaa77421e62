/* Loading a class by name (JVMS 5.3.1 to 5.3.3). Threads may load the same class at once: the boot loader
 * keeps the first definition, and any other loader does its own locking or is locked here. */
#include "vm/link/loader_table.h"

#include "vm/classfile/descriptor.h"
#include "vm/interp/call.h"
#include "vm/link/array_class.h"
#include "vm/link/boot_classes.h"
#include "vm/link/constraints.h"
#include "vm/link/describe.h"
#include "vm/link/hierarchy.h"
#include "vm/link/load_turns.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/thread/thread.h"

#include <string.h>

static Class *load_boot_class(Thread *thread, const Symbol *name) {
    BootClass found = boot_class_find(name);
    if (!found.bytes.data)
        return NULL;
    ClassDefinition definition = {
        .loader = &boot_loader,
        .name = name,
        .bytes = found.bytes,
        .source = found.source,
        .from_image = found.from_image,
    };
    return class_define(thread, &definition);
}

/* Returns the class that the loader has for this name from now on. */
static Class *record_initiator(Thread *thread, Loader *loader, Class *class) {
    hierarchy_lock(thread);
    Class *recorded = loader_find_loaded(loader, class->name);
    const Class *demanded = recorded ? NULL : constraints_admit(loader, class);
    if (!recorded && !demanded)
        loader_add_initiated(loader, recorded = class);
    hierarchy_unlock();
    if (demanded)
        throw_constrained_load(thread, loader, class, demanded);
    return recorded;
}

static Class *call_load_class(Thread *thread, Loader *loader, const Symbol *name) {
    SCOPED_TEXT external_name = describe_name(name);
    Object *name_string = string_from_text(thread, external_name);
    if (!name_string)
        return NULL;
    Method *load_class = class_declared_method(known_classes[KNOWN_CLASS_LOADER], SYMBOL("loadClass"),
                                               SYMBOL("(Ljava/lang/String;)Ljava/lang/Class;"));
    Value arguments[] = {object_value(loader->object), object_value(name_string)};
    Object *mirror = value_object(call_virtual(thread, load_class, arguments));
    if (thread->exception || !mirror)
        return NULL;
    Class *class = mirror_class(mirror);
    if (class->name != name || class_is_primitive(class) || class->is_hidden)
        return NULL;
    return loader_find_loaded(loader, name) == class ? class : record_initiator(thread, loader, class);
}

static Class *load_through_loader(Thread *thread, Loader *loader, const Symbol *name) {
    /* The JDK's own loaders are known to delegate such a name, so they need not be asked. */
    if (loader->is_builtin && name_is_reserved(name->text)) {
        Class *class = class_try_load(thread, &boot_loader, name);
        if (class || thread->exception)
            return class ? record_initiator(thread, loader, class) : NULL;
    }
    loader_lock(thread, loader);
    Class *class = NULL;
    LoadTurn turn;
    if (load_turn_begin(thread, loader, name, &turn)) {
        class = loader_find_loaded(loader, name);
        if (!class)
            class = call_load_class(thread, loader, name);
        load_turn_end(thread, loader, &turn);
    }
    loader_unlock(thread, loader);
    return class;
}

static Class *load_array(Thread *thread, Loader *loader, const Symbol *name) {
    ArrayName array;
    if (!array_name_parse(name, &array))
        return NULL;
    Class *class = array.primitive ? array.primitive : class_try_load(thread, loader, array.element_name);
    for (unsigned i = 0; class && i < array.dimensions; i++)
        class = class_array_of(thread, class);
    return class;
}

Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name) {
    if (name->text[0] == '[')
        return load_array(thread, loader, name);
    Class *class = loader_find_loaded(loader, name);
    if (LIKELY(class))
        return class;
    return loader == &boot_loader ? load_boot_class(thread, name) : load_through_loader(thread, loader, name);
}

Class *class_load(Thread *thread, Loader *loader, const Symbol *name) {
    Class *class = class_try_load(thread, loader, name);
    if (class)
        return class;
    if (!thread->exception)
        throw_new(thread, EXC_NO_CLASS_DEF, "%s", name->text);
    else if (exception_is(thread, EXC_CLASS_NOT_FOUND))
        throw_caused(thread, EXC_NO_CLASS_DEF, "%s", name->text);
    return NULL;
}

Class *class_load_descriptor(Thread *thread, Loader *loader, const char *at) {
    size_t length = (size_t)(descriptor_skip_type(at) - at);
    if (*at == '[')
        return class_load(thread, loader, symbol_transient(at, length));
    if (*at == 'L')
        return class_load(thread, loader, symbol_transient(at + 1, length - 2));
    return primitive_classes[type_of_letter(*at)];
}
