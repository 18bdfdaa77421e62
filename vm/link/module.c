/* Modules and the packages of each loader. One lock guards them all, and is never held at a safepoint. */
#include "vm/link/module.h"

#include "vm/classlib_hooks.h"
#include "vm/link/loader.h"
#include "vm/object/exception.h"
#include "vm/support/containers.h"
#include "vm/support/log/log.h"

#include <pthread.h>
#include <string.h>

typedef struct PackageTable {
    Package *by_name; /* A map. */
    Module **modules; /* Growable: the named ones. */
} PackageTable;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Module java_base = {.loader = &boot_loader};

static void release_lock(pthread_mutex_t **held) {
    pthread_mutex_unlock(*held);
}

/* Holds the lock to the end of the block. */
#define HOLD_LOCK() \
    pthread_mutex_t *held_lock __attribute__((cleanup(release_lock))) = (pthread_mutex_lock(&lock), &lock)

void modules_add_loader(Loader *loader) {
    loader->packages = checked_calloc(1, sizeof(PackageTable));
    loader->unnamed_module = checked_calloc(1, sizeof(Module));
    loader->unnamed_module->loader = loader;
    if (loader == &boot_loader) {
        java_base.name = SYMBOL("java.base");
        java_base.location = SYMBOL("jrt:/java.base");
    }
}

Module *module_java_base(void) {
    return &java_base;
}

Object *module_object(const Module *module) {
    if (!module->name && module->loader->object)
        return field_load(module->loader->object, classlib_layout.loader_unnamed_module);
    return module->object;
}

static void set_object(Module *module, Object *object) {
    loader_keep(module->loader, object);
    module->object = object;
}

void module_set_boot_unnamed_object(Object *object) {
    set_object(boot_loader.unnamed_module, object);
}

size_t package_name_length(const Symbol *class_name) {
    const char *slash = memrchr(class_name->text, '/', class_name->length);
    return slash ? (size_t)(slash - class_name->text) : 0;
}

/* The result lasts until a package is added to the loader. */
static Package *find_package(Loader *loader, const Symbol *name) {
    return hmgetp_null(loader->packages->by_name, name);
}

/* Never interns, since the names of classes that do not exist come here too. */
static Package *find_package_of_class(Loader *loader, const Symbol *class_name) {
    return find_package(loader, symbol_find(class_name->text, package_name_length(class_name)));
}

static Package *add_package(Module *module, const Symbol *name) {
    Package package = {.key = symbol_retain(name), .module = module};
    hmputs(module->loader->packages->by_name, package);
    return find_package(module->loader, name);
}

static Module *module_for_unknown_package(Loader *loader) {
    return loader == &boot_loader && !java_base.object ? &java_base : loader->unnamed_module;
}

Module *module_for_class(Loader *loader, const Symbol *class_name) {
    const Symbol *name = symbol_transient(class_name->text, package_name_length(class_name));
    HOLD_LOCK();
    Package *package = find_package(loader, name);
    if (!package)
        package = add_package(module_for_unknown_package(loader), name);
    package->is_in_use = true;
    return package->module;
}

Module *module_for_boot_search(const Symbol *class_name) {
    HOLD_LOCK();
    Package *package = find_package_of_class(&boot_loader, class_name);
    Module *module = package ? package->module : module_for_unknown_package(&boot_loader);
    return module->name ? module : NULL;
}

Module *module_of_package(Loader *loader, const Symbol *name) {
    HOLD_LOCK();
    Package *package = find_package(loader, name);
    return package ? package->module : NULL;
}

bool package_is_in_use(Loader *loader, const Symbol *name) {
    HOLD_LOCK();
    Package *package = find_package(loader, name);
    return package && package->is_in_use;
}

Module **modules_of_loader(Loader *loader) {
    HOLD_LOCK();
    Module **modules = NULL;
    arrput(modules, loader->unnamed_module);
    for (ptrdiff_t i = 0; i < arrlen(loader->packages->modules); i++)
        arrput(modules, loader->packages->modules[i]);
    return modules;
}

Package *module_packages(const Module *module) {
    HOLD_LOCK();
    const Package *all = module->loader->packages->by_name;
    Package *packages = NULL;
    for (ptrdiff_t i = 0; i < hmlen(all); i++)
        if (all[i].module == module)
            arrput(packages, all[i]);
    return packages;
}

const Symbol **packages_in_use(Loader *loader) {
    HOLD_LOCK();
    const Package *packages = loader->packages->by_name;
    const Symbol **names = NULL;
    for (ptrdiff_t i = 0; i < hmlen(packages); i++)
        if (packages[i].is_in_use && packages[i].key->length > 0)
            arrput(names, packages[i].key);
    return names;
}

static bool defines_java_base(const ModuleDefinition *definition) {
    return definition->loader == &boot_loader && definition->name == java_base.name && !java_base.object;
}

/* The reason why the module cannot be defined, released with free(); or NULL. */
static char *find_conflict(const ModuleDefinition *definition) {
    const char *name = definition->name->text;
    Module **modules = definition->loader->packages->modules;
    for (ptrdiff_t i = 0; i < arrlen(modules); i++)
        if (modules[i]->name == definition->name)
            return format_text("Module %s is already defined", name);
    for (size_t i = 0; i < definition->package_count; i++) {
        const Package *taken = find_package(definition->loader, definition->packages[i]);
        if (taken && taken->module->name)
            return format_text(
                "Package %s for module %s is already in another module, %s, defined to the class loader",
                taken->key->text, name, taken->module->name->text);
        if (taken)
            return format_text(
                "Package %s for module %s is already in the unnamed module defined to the class loader",
                taken->key->text, name);
    }
    return NULL;
}

static Module *add_module(const ModuleDefinition *definition, char **conflict) {
    HOLD_LOCK();
    bool is_java_base = defines_java_base(definition);
    if (!is_java_base && (*conflict = find_conflict(definition)))
        return NULL;
    Module *module = is_java_base ? &java_base : checked_calloc(1, sizeof(Module));
    module->name = symbol_retain(definition->name);
    module->version = symbol_retain(definition->version);
    module->location = symbol_retain(definition->location);
    module->loader = definition->loader;
    module->is_open = definition->is_open;
    set_object(module, definition->object);
    arrput(module->loader->packages->modules, module);
    for (size_t i = 0; i < definition->package_count; i++)
        if (!is_java_base || !find_package(module->loader, definition->packages[i]))
            add_package(module, definition->packages[i]);
    return module;
}

Module *module_define(Thread *thread, const ModuleDefinition *definition) {
    char *conflict = NULL;
    Module *module = add_module(definition, &conflict);
    if (!module) {
        throw_new(thread, EXC_ILLEGAL_STATE, "%s", conflict);
        free(conflict);
        return NULL;
    }
    log_info(TOPIC_MODULE_LOAD, "%s location: %s", definition->name->text,
             definition->location ? definition->location->text : "unknown");
    return module;
}

static bool list_has(const Module **list, const Module *module) {
    for (ptrdiff_t i = 0; i < arrlen(list); i++)
        if (list[i] == module)
            return true;
    return false;
}

static bool reads_in_any_case(const Module *module, const Module *other) {
    return !module->name || other == module || other == &java_base;
}

/* The library does not repeat an edge that it knows of, so the lists are not searched for duplicates. */
void module_add_read(Module *module, const Module *other) {
    if (reads_in_any_case(module, other))
        return;
    HOLD_LOCK();
    if (other)
        arrput(module->reads, other);
    else
        module->reads_all_unnamed = true;
}

bool module_reads(const Module *module, const Module *other) {
    if (reads_in_any_case(module, other))
        return true;
    HOLD_LOCK();
    return (!other->name && module->reads_all_unnamed) || list_has(module->reads, other);
}

void module_export_to(Module *module, const Symbol *name, const Module *reader) {
    HOLD_LOCK();
    Package *package = find_package(module->loader, name);
    if (!reader)
        package->is_exported_to_unnamed = true;
    else if (!package->is_exported_to_all)
        arrput(package->readers, reader);
}

void module_export_to_all(Module *module, const Symbol *name) {
    HOLD_LOCK();
    find_package(module->loader, name)->is_exported_to_all = true;
}

bool module_exports_class(const Class *class, const Module *reader) {
    while (class->element_class)
        class = class->element_class;
    const Module *module = class->module;
    if (class_is_primitive(class) || module == reader || !module->name || module->is_open)
        return true;
    HOLD_LOCK();
    const Package *package = find_package_of_class(module->loader, class->name);
    return package && (package->is_exported_to_all || (package->is_exported_to_unnamed && !reader->name) ||
                       list_has(package->readers, reader));
}

static void list_drop_unloading(const Module **list) {
    for (ptrdiff_t i = arrlen(list); i-- > 0;)
        if (list[i]->loader->is_unloading)
            arrdelswap(list, i);
}

void modules_forget_unloading(Loader *loader) {
    const PackageTable *table = loader->packages;
    for (ptrdiff_t i = 0; i < arrlen(table->modules); i++)
        list_drop_unloading(table->modules[i]->reads);
    for (ptrdiff_t i = 0; i < hmlen(table->by_name); i++)
        list_drop_unloading(table->by_name[i].readers);
}

static void module_free(Module *module) {
    symbol_release(module->name);
    symbol_release(module->version);
    symbol_release(module->location);
    arrfree(module->reads);
    free(module);
}

void modules_free_loader(Loader *loader) {
    PackageTable *table = loader->packages;
    for (ptrdiff_t i = 0; i < hmlen(table->by_name); i++) {
        symbol_release(table->by_name[i].key);
        arrfree(table->by_name[i].readers);
    }
    for (ptrdiff_t i = 0; i < arrlen(table->modules); i++) {
        log_info(TOPIC_MODULE_UNLOAD, "unloading module %s", table->modules[i]->name->text);
        module_free(table->modules[i]);
    }
    hmfree(table->by_name);
    arrfree(table->modules);
    free(table);
    module_free(loader->unnamed_module);
}
