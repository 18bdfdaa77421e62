#include "classlib-glue/reflect/stale_annotations.h"

#include "classlib-glue/library.h"
#include "classlib-glue/reflect/reflection.h"
#include "vm/classfile/comparison.h"
#include "vm/classfile/constant_pool.h"
#include "vm/heap/handles.h"
#include "vm/heap/walk.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/thread/safepoint.h"

#include <string.h>

/* The pool is asked, not the members: they may have been reflected under a version that this one extends. */
static bool pool_names(const ClassFile *file, const char *attribute_name) {
    Bytes name = {(const uint8_t *)attribute_name, (uint32_t)strlen(attribute_name)};
    for (unsigned index = 1; index < file->pool_count; index++)
        if (pool_tag(file, index) == JVM_CONSTANT_Utf8 && bytes_match(pool_utf8_bytes(file, index), name))
            return true;
    return false;
}

bool annotations_go_stale(const ClassFile *earlier, const ClassFile *later) {
    bool may_have_some = pool_names(earlier, "RuntimeVisibleAnnotations") ||
                         pool_names(earlier, "RuntimeVisibleParameterAnnotations") ||
                         pool_names(earlier, "AnnotationDefault");
    return may_have_some && !pool_is_extended_by(earlier, later);
}

typedef struct Search {
    Class **classes;
    Handle **found;
} Search;

/* Where the class that declares the member is named; 0 for any other object. */
static uint32_t declarer_offset(const Class *class) {
    if (class == library_class_if_loaded(LIB_METHOD))
        return library_fields.method_class;
    if (class == library_class_if_loaded(LIB_CONSTRUCTOR))
        return library_fields.constructor_class;
    return class == library_class_if_loaded(LIB_FIELD) ? library_fields.field_class : 0;
}

static void note_if_stale(Object *object, void *context) {
    Search *search = context;
    uint32_t offset = declarer_offset(object_class(object));
    for (ptrdiff_t i = 0; offset && i < arrlen(search->classes); i++)
        if (field_load(object, offset) == search->classes[i]->mirror)
            arrput(search->found, handle_new(object));
}

static void search_heap(void *search) {
    heap_for_each_object(note_if_stale, search);
}

void stale_annotations_refresh(Thread *thread, Class **classes) {
    Search search = {classes};
    safepoint_run(thread, search_heap, &search);
    for (ptrdiff_t i = 0; i < arrlen(search.found); i++) {
        if (!reflected_fill_annotations(thread, search.found[i]->object))
            exception_take(thread);
        handle_free(search.found[i]);
    }
    arrfree(search.found);
}
