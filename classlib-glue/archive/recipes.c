#include "classlib-glue/archive/recipes.h"

#include "classlib-glue/library.h"
#include "vm/link/loader.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__ __VA_OPT__(, ) NULL})
#define ROWS(Type, ...) ((const Type[]){__VA_ARGS__, {0}})

/* clang-format off */
const ArchiveRules archive_rules = {
    .recipes = ROWS(Recipe,
        /* The boot layer and the built-in class loaders. */
        {.name = "layer",
         .ignored_properties = NAMES("jdk.module.illegal.native.access"),
         .key_properties = NAMES("jdk.module.main", "jdk.module.addmods.*"),
         .roots = ROWS(FieldName, {"jdk/internal/loader/ArchivedClassLoaders", "archivedClassLoaders"},
                                  {"jdk/internal/module/ArchivedBootLayer", "archivedBootLayer"}),
         .holds_layer = true},
        /* Only the resolved descriptors, from which the library makes a layer and then changes it. */
        {.name = "graph",
         .ignored_properties = NAMES("jdk.module.addreads.*", "jdk.module.addexports.*", "jdk.module.addopens.*",
                                     "jdk.module.enable.native.access.*", "jdk.module.illegal.native.access",
                                     "jdk.boot.class.path.append"),
         .key_properties = NAMES(),
         .roots = ROWS(FieldName, {"jdk/internal/module/ArchivedModuleGraph", "archivedModuleGraph"})}),
    .module_properties = NAMES("jdk.module.*", "jdk.system.module.*", "jdk.boot.class.path.append"),

    .archived_classes = NAMES(
        "java/lang/Module", "java/lang/ModuleLayer", "java/lang/Object", "java/lang/String",
        "java/lang/module/*", "java/net/URI", "java/security/CodeSource", "java/security/ProtectionDomain*",
        "java/util/ArrayList", "java/util/Collections$Unmodifiable*", "java/util/HashMap",
        "java/util/HashMap$EntrySet", "java/util/HashMap$KeySet", "java/util/HashMap$Node",
        "java/util/HashMap$Values", "java/util/HashSet", "java/util/ImmutableCollections$*",
        "java/util/concurrent/ConcurrentHashMap", "java/util/concurrent/ConcurrentHashMap$Node",
        "java/util/concurrent/CopyOnWriteArrayList", "jdk/internal/loader/ArchivedClassLoaders",
        "jdk/internal/loader/BuiltinClassLoader$LoadedModule", "jdk/internal/loader/ClassLoaders$*",
        "jdk/internal/loader/NativeLibraries", "jdk/internal/module/*"),
    .omitted_fields = ROWS(FieldName,
        {"java/lang/ClassLoader", "classLoaderValueMap"},
        {"java/util/AbstractMap", "keySet"},
        {"java/util/AbstractMap", "values"},
        {"jdk/internal/loader/BuiltinClassLoader", "ucp"},
        {"jdk/internal/module/ModuleReferenceImpl", "hash"}),
    .constant_holders = NAMES(
        "java/lang/Boolean", "java/lang/Module", "java/lang/ModuleLayer", "java/lang/module/Configuration",
        "java/util/ArrayList", "java/util/Collections", "java/util/HashSet", "java/util/ImmutableCollections"),
    .other_holders = ROWS(FieldName,
        {"java/lang/System", "bootLayer"},
        {"jdk/internal/loader/BuiltinClassLoader", "packageToModule"},
        {"jdk/internal/loader/ClassLoaders", "APP_LOADER"},
        {"jdk/internal/loader/ClassLoaders", "BOOT_LOADER"},
        {"jdk/internal/loader/ClassLoaders", "PLATFORM_LOADER"},
        {"jdk/internal/module/Builder", "cachedVersion"},
        {"jdk/internal/module/ModuleLoaderMap$Mapper", "APP_CLASSLOADER"},
        {"jdk/internal/module/ModuleLoaderMap$Mapper", "PLATFORM_CLASSLOADER"}),
    .replaced_classes = NAMES("jdk/internal/module/Builder", "jdk/internal/module/SystemModules$*"),

    .tables = ROWS(TableLayout,
        {{"java/util/HashMap", "table"}, TABLE_CHAINED, "java/util/HashMap$Node", UINT32_MAX},
        {{"java/util/concurrent/ConcurrentHashMap", "table"}, TABLE_CHAINED,
         "java/util/concurrent/ConcurrentHashMap$Node", INT32_MAX},
        {{"java/util/ImmutableCollections$SetN", "elements"}, TABLE_PROBED, .entry_length = 1},
        {{"java/util/ImmutableCollections$MapN", "table"}, TABLE_PROBED, .entry_length = 2}),
    .stable_keys = NAMES(
        "java/lang/String", "java/lang/module/ModuleDescriptor$Exports", "java/lang/module/ModuleDescriptor$Opens",
        "java/lang/module/ModuleDescriptor$Provides", "java/lang/module/ModuleDescriptor$Requires"),

    .boot_layer = {"java/lang/System", "bootLayer"},
    .layer_holder = "jdk/internal/module/ArchivedBootLayer",
    .layer_checker = "jdk.internal.module.ModuleBootstrap",
    .removed_properties = NAMES("jdk.module.addmods.*", "sun.java.launcher.mode"),
    .warning_modules = NAMES("jdk.incubator.*"),
};
/* clang-format on */

bool name_is_listed(const char *const *list, const char *name) {
    for (; *list; list++) {
        size_t last = strlen(*list) - 1;
        if (((*list)[last] == '*' ? strncmp(*list, name, last) : strcmp(*list, name)) == 0)
            return true;
    }
    return false;
}

bool field_is_listed(const FieldName *list, const Field *field) {
    for (; list->class; list++)
        if (strcmp(list->name, field->info->name->text) == 0 &&
            strcmp(list->class, field->holder->name->text) == 0)
            return true;
    return false;
}

const Field *field_if_loaded(FieldName name) {
    const Class *class = loader_find_loaded(&boot_loader, symbol_of(name.class));
    return class ? library_field_named(class, name.name) : NULL;
}
