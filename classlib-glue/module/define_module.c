/* Telling the VM of a new module. */
#include "classlib-glue/module/define_module.h"

#include "classlib-glue/library.h"
#include "classlib-glue/module/module_arguments.h"
#include "vm/classfile/names.h"
#include "vm/classlib_hooks.h"
#include "vm/jni/entry.h"
#include "vm/link/loader.h"
#include "vm/link/mirror.h"
#include "vm/object/exception.h"
#include "vm/object/string.h"
#include "vm/support/fatal.h"

#include <stdlib.h>
#include <string.h>

static bool check_module_object(Thread *thread, const Object *object) {
    if (!object)
        throw_new(thread, EXC_NULL_POINTER, "Null module object");
    else if (!is_module_object(object))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "module is not an instance of type java.lang.Module");
    return !thread->exception;
}

static bool check_loader(Thread *thread, const ModuleDefinition *definition) {
    const Object *loader = definition->loader->object;
    if (definition->name == module_java_base()->name) {
        if (loader)
            throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Class loader must be the boot class loader");
        else if (module_object(module_java_base()))
            throw_new(thread, EXC_INTERNAL, "Module java.base is already defined");
    } else if (loader && object_class(loader) == library_class_if_loaded(LIB_ACCESSOR_LOADER)) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Class loader is an invalid delegating class loader");
    }
    return !thread->exception;
}

static bool is_reserved_package(const Symbol *package) {
    return strncmp(package->text, "java", 4) == 0 && (package->length == 4 || package->text[4] == '/');
}

static const Symbol *read_package(Thread *thread, const ModuleDefinition *definition, const Object *string) {
    if (!is_string(string)) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Bad package name");
        return NULL;
    }
    const Symbol *package = package_from_string(string);
    if (!is_binary_name(package->text, package->length))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Invalid package name: %s for module: %s", package->text,
                  definition->name->text);
    else if (!definition->loader->is_privileged && is_reserved_package(package))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT,
                  "Class loader (instance of): %s tried to define prohibited package name: %s",
                  class_external_name(object_class(definition->loader->object)),
                  string_to_symbol(string)->text);
    return thread->exception ? NULL : package;
}

static bool read_packages(Thread *thread, ModuleDefinition *definition, const Array *names) {
    definition->package_count = names ? (size_t)names->length : 0;
    definition->packages = checked_calloc(definition->package_count, sizeof(Symbol *));
    for (size_t i = 0; i < definition->package_count; i++) {
        definition->packages[i] = read_package(thread, definition, element_load(names, (int32_t)i));
        if (!definition->packages[i])
            return false;
    }
    return true;
}

static const Symbol *optional_symbol(jstring string) {
    return string ? string_to_symbol(jni_object(string)) : NULL;
}

static void give_mirror_its_module(Class *class, void *context) {
    mirror_update_module(class);
}

Module *module_define_with_object(Thread *thread, const ModuleDefinition *definition) {
    Module *record = module_define(thread, definition);
    if (record)
        FIELD_AT(Module *, definition->object, classlib_layout.module_record) = record;
    if (record == module_java_base())
        classes_for_each(give_mirror_its_module, NULL);
    return record;
}

JNIEXPORT void JNICALL JVM_DefineModule(JNIEnv *env, jobject module, jboolean is_open, jstring version,
                                        jstring location, jobjectArray packages) {
    ENTER_VM(env);
    Object *object = jni_object(module);
    if (!check_module_object(thread, object))
        return;
    Object *name = field_load(object, library_fields.module_name);
    if (!name) {
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Module name cannot be null");
        return;
    }
    ModuleDefinition definition = {
        .object = object,
        .loader = loader_of(field_load(object, library_fields.module_loader)),
        .name = string_to_symbol(name),
        .version = optional_symbol(version),
        .location = optional_symbol(location),
        .is_open = is_open,
    };
    if (check_loader(thread, &definition) &&
        read_packages(thread, &definition, (Array *)jni_object(packages)))
        module_define_with_object(thread, &definition);
    free(definition.packages);
}

JNIEXPORT void JNICALL JVM_SetBootLoaderUnnamedModule(JNIEnv *env, jobject module) {
    ENTER_VM(env);
    Object *object = jni_object(module);
    if (!check_module_object(thread, object))
        return;
    if (field_load(object, library_fields.module_name))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "boot loader's unnamed module's java.lang.Module has a name");
    else if (field_load(object, library_fields.module_loader))
        throw_new(thread, EXC_ILLEGAL_ARGUMENT, "Class loader must be the boot class loader");
    else
        module_set_boot_unnamed_object(object);
}
