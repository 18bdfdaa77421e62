/* Modules, as far as access checks need them. Package names are internal: "java/lang". Thread-safe. */
#pragma once

#include "vm/link/class.h"

struct Module {
    const Symbol *name; /* NULL for an unnamed module. */
    const Symbol *version;
    Loader *loader;
    Object *_Atomic object; /* Private: see module_object. Its loader keeps it alive. */
    const Symbol *location; /* "jrt:/java.base"; may be NULL. */
    bool is_open;
    bool reads_all_unnamed;
    _Atomic bool has_met_agents; /* One has changed a class of it. */
    const Module **reads;        /* Growable. Once the VM has booted, only module_reads may look. */
};

typedef struct Package {
    const Symbol *key; /* Its name. */
    Module *module;
    const Module **readers; /* Growable: the targets of its qualified exports. */
    bool is_exported_to_all, is_exported_to_unnamed, is_in_use;
} Package;

/* Gives a new loader, or the boot loader, its package table and its unnamed module. */
void modules_add_loader(Loader *loader);

/* These two need the world stopped. The first removes the edges to the modules of loaders that are unloading.
 */
void modules_forget_unloading(Loader *loader);
void modules_free_loader(Loader *loader);

/* The module to which a class of this name, defined by this loader, belongs; from now on its package is
 * in use. Before the module system is up, that is java.base for all classes of the boot image. */
Module *module_for_class(Loader *loader, const Symbol *class_name);

/* NULL early in boot. The mirrors made by then are given theirs when java.base is defined. */
Object *module_object(const Module *module);

bool module_reads(const Module *module, const Module *other);

/* Whether the package of `class` is exported to `reader`. */
bool module_exports_class(const Class *class, const Module *reader);

/* The record exists from the start, before the library defines it. */
Module *module_java_base(void);

/* The length of the package's name at the start of a class's name; 0 for the unnamed package. */
size_t package_name_length(const Symbol *class_name);

typedef struct ModuleDefinition {
    Object *object;
    Loader *loader;
    const Symbol *name, *version, *location; /* The last two may be NULL. */
    bool is_open;
    const Symbol **packages;
    size_t package_count;
} ModuleDefinition;

/* Returns NULL with an exception pending if the loader already has the module or one of its packages. */
MUST_CHECK Module *module_define(Thread *thread, const ModuleDefinition *definition);

void module_set_boot_unnamed_object(Object *object);

/* In these two, a NULL module stands for all unnamed modules. */
void module_add_read(Module *module, const Module *other);
void module_export_to(Module *module, const Symbol *package, const Module *reader);

void module_export_to_all(Module *module, const Symbol *package);

/* The module that holds the package, or NULL if none is known to. */
Module *module_of_package(Loader *loader, const Symbol *package);

/* The named module in which the boot loader looks for a class of this name, or NULL. */
Module *module_for_boot_search(const Symbol *class_name);

/* Its unnamed module and its named ones, as an stb_ds array. */
Module **modules_of_loader(Loader *loader);

/* Copies, as an stb_ds array. They share their readers, so this is for use while the VM boots. */
Package *module_packages(const Module *module);

/* The packages in which the loader has defined a class: a growable array, released with arrfree(). */
const Symbol **packages_in_use(Loader *loader);
bool package_is_in_use(Loader *loader, const Symbol *package);
