/* Modules, as far as access checks need them. */
#pragma once

#include "vm/link/class.h"

struct Module {
    const Symbol *name; /* NULL for an unnamed module. */
    const Symbol *version;
    Loader *loader;
    struct Handle *handle; /* Of the java.lang.Module; NULL until the library has made it. */
};

/* Gives a new loader, or the boot loader, its package table and its unnamed module. */
void modules_add_loader(Loader *loader);

/* The module to which a class of this name, defined by this loader, belongs. Before the module system is
 * up, that is java.base for all classes of the boot image. */
Module *module_for_class(Loader *loader, const Symbol *class_name);

/* NULL early in boot. The mirrors made by then are given theirs when java.base is defined. */
Object *module_object(const Module *module);

bool module_reads(const Module *module, const Module *other);

/* Whether the package of `class` is exported to `reader`. */
bool module_exports_class(const Class *class, const Module *reader);
