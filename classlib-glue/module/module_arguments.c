/* A named module's object holds its record. An unnamed module is known by its loader. */
#include "classlib-glue/module/module_arguments.h"

#include "classlib-glue/library.h"
#include "vm/classlib_hooks.h"
#include "vm/link/known_classes.h"
#include "vm/link/loader.h"
#include "vm/object/string.h"

#include <stdlib.h>
#include <string.h>

bool is_module_object(const Object *object) {
    return object && object_class(object) == library_class_if_loaded(LIB_MODULE);
}

bool is_string(const Object *object) {
    return object && object_class(object) == known_classes[KNOWN_STRING];
}

Module *module_from_object(const Object *object) {
    if (!is_module_object(object))
        return NULL;
    if (field_load(object, library_fields.module_name))
        return FIELD_AT(Module *, object, classlib_layout.module_record);
    return loader_of(field_load(object, library_fields.module_loader))->unnamed_module;
}

const Symbol *package_from_string(const Object *string) {
    char *text = string_to_utf8(string);
    for (char *dot = text; (dot = strchr(dot, '.'));)
        *dot = '/';
    const Symbol *package = symbol_transient_of(text);
    free(text);
    return package;
}
