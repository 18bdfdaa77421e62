/* Making array and primitive classes. An array class belongs to its element's loader and module, and is
 * found through its element rather than in a loader's table. Each of the two keeps the other alive. */
#include "vm/link/array_class.h"

#include "vm/classfile/descriptor.h"
#include "vm/classfile/names.h"
#include "vm/heap/handles.h"
#include "vm/link/class_memory.h"
#include "vm/link/describe.h"
#include "vm/link/hierarchy.h"
#include "vm/link/interface_table.h"
#include "vm/link/layout.h"
#include "vm/link/loader_table.h"
#include "vm/link/mirror.h"
#include "vm/link/vtable.h"
#include "vm/object/exception.h"
#include "vm/support/fatal.h"

#include <string.h>

bool array_name_parse(const Symbol *name, ArrayName *array) {
    *array = (ArrayName){.dimensions = (unsigned)strspn(name->text, "[")};
    const char *element = name->text + array->dimensions;
    size_t length = name->length - array->dimensions;
    if (array->dimensions > MAX_ARRAY_DIMENSIONS)
        return false;
    if (length == 1 && strchr("ZBCSIJFD", *element))
        array->primitive = primitive_classes[type_of_letter(*element)];
    else if (length > 2 && element[0] == 'L' && element[1] != '[' && element[length - 1] == ';')
        array->element_name = symbol_transient(element + 1, length - 2);
    return array->primitive || array->element_name;
}

/* Fills in what arrays and primitives have alike. `relative` gives the loader and the module. */
static void class_start_fileless(Class *class, const Class *relative) {
    class->access = JVM_ACC_ABSTRACT | JVM_ACC_FINAL | (relative->access & JVM_ACC_PUBLIC);
    class->state = CLASS_READY;
    class->loader = relative->loader;
    class->module = relative->module;
    class->nest_host = class;
    layout_statics(class);
}

Class *primitive_class_new(Thread *thread, JavaType type) {
    Class *class = class_new(thread, 0, true);
    if (!class)
        return NULL;
    class_start_fileless(class, known_classes[KNOWN_OBJECT]);
    class->shape = SHAPE_PRIMITIVE;
    class->element_type = type;
    class_set_name(class, symbol_of(type_name(type)));
    if (!mirror_create(thread, class))
        return NULL;
    loader_keep(&boot_loader, class->mirror);
    hierarchy_lock(thread);
    loader_add_defined(class);
    hierarchy_unlock();
    return class;
}

static const Symbol *array_name_of(const Class *element) {
    SCOPED_TEXT name = class_is_primitive(element) ? format_text("[%c", type_letter(element->element_type))
                       : class_is_array(element)   ? format_text("[%s", element->name->text)
                                                   : format_text("[L%s;", element->name->text);
    return symbol_transient_of(name);
}

static bool array_class_build(Thread *thread, Class *class, Class *element) {
    bool is_primitive = class_is_primitive(element);
    class_start_fileless(class, element);
    class->shape = is_primitive ? SHAPE_PRIMITIVE_ARRAY : SHAPE_REFERENCE_ARRAY;
    class->cell_kind = is_primitive ? CELL_LEAF : CELL_SCANNED;
    class->element_type = is_primitive ? element->element_type : TYPE_REFERENCE;
    class->element_class = element;
    class->instance_size = sizeof(Array);
    class_set_name(class, array_name_of(element));
    class->super = known_classes[KNOWN_OBJECT];
    class->display[0] = class_word_of(class->super);
    class->interface_count = class->all_interface_count = 2;
    class->interfaces = class->all_interfaces = class_alloc(class, 2 * sizeof(Class *));
    class->interfaces[0] = known_classes[KNOWN_CLONEABLE];
    class->interfaces[1] = known_classes[KNOWN_SERIALIZABLE];
    return vtable_build(thread, class) && interface_table_build(thread, class) &&
           mirror_create(thread, class);
}

static Class *array_class_new(Thread *thread, Class *element) {
    Class *class = class_new(thread, known_classes[KNOWN_OBJECT]->vtable_length, element->is_permanent);
    if (!class)
        return NULL;
    if (!array_class_build(thread, class, element)) {
        class_free(class);
        return NULL;
    }
    Handle *mirror = handle_new(class->mirror);
    hierarchy_lock(thread);
    if (!element->array_class) {
        loader_add_defined(class);
        hierarchy_add(thread, class);
        element->array_class = class;
    }
    hierarchy_unlock();
    handle_free(mirror);
    if (element->array_class != class) {
        mirror_disown(thread, class->mirror);
        class_free(class);
    }
    return element->array_class;
}

Class *class_array_of(Thread *thread, Class *element) {
    Class *class = atomic_load_explicit(&element->array_class, memory_order_acquire);
    if (LIKELY(class))
        return class;
    if (element == primitive_classes[TYPE_VOID] || strspn(element->name->text, "[") >= MAX_ARRAY_DIMENSIONS) {
        throw_plain(thread, EXC_ILLEGAL_ARGUMENT);
        return NULL;
    }
    return array_class_new(thread, element);
}
