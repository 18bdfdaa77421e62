/* JDK 25 fills ArchivedModuleGraph only for HotSpot's own dump. These are the calls by which a start with no
 * module option comes to the same graph. */
#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "vm/interp/call.h"
#include "vm/object/instance.h"
#include "vm/thread/thread.h"

#define SYSTEM_MODULES "Ljdk/internal/module/SystemModules;"
#define FINDER "Ljava/lang/module/ModuleFinder;"
#define CONFIGURATION "Ljava/lang/module/Configuration;"
#define FUNCTION "Ljava/util/function/Function;"

/* These do nothing after a failure. */
static Value call_static(Thread *thread, LibraryClass class, const char *name, const char *descriptor,
                         const Value *arguments) {
    return thread->exception ? VOID_VALUE : library_call(thread, class, name, descriptor, arguments);
}

static Value ask(Thread *thread, Value object, const char *name, const char *descriptor) {
    return thread->exception
               ? VOID_VALUE
               : call_named(thread, object_class(value_object(object)), name, descriptor, &object);
}

static Value new_configuration(Thread *thread, Value finder, Value reads) {
    Class *class = thread->exception ? NULL : library_class(thread, LIB_CONFIGURATION);
    return object_value(
        class ? instance_construct(thread, class, "(" FINDER "Ljava/util/Map;)V", (Value[]){finder, reads})
              : NULL);
}

void offer_default_module_graph(Thread *thread) {
    Value no_main_module = object_value(NULL);
    Value modules = call_static(thread, LIB_SYSTEM_MODULE_FINDERS, "systemModules",
                                "(Ljava/lang/String;)" SYSTEM_MODULES, &no_main_module);
    if (!modules.ref)
        return;
    Value finder =
        call_static(thread, LIB_SYSTEM_MODULE_FINDERS, "of", "(" SYSTEM_MODULES ")" FINDER, &modules);
    Value configuration =
        new_configuration(thread, finder, ask(thread, modules, "moduleReads", "()Ljava/util/Map;"));
    Value loaders = call_static(thread, LIB_MODULE_LOADER_MAP, "mappingFunction",
                                "(" CONFIGURATION ")" FUNCTION, &configuration);
    Value has_split_packages = ask(thread, modules, "hasSplitPackages", "()Z");
    Value has_incubators = ask(thread, modules, "hasIncubatorModules", "()Z");
    Value added_modules = call_static(thread, LIB_SET, "of", "()Ljava/util/Set;", NULL);
    call_static(thread, LIB_ARCHIVED_MODULE_GRAPH, "archive",
                "(ZZ" FINDER CONFIGURATION FUNCTION "Ljava/lang/String;Ljava/util/Set;)V",
                (Value[]){has_split_packages, has_incubators, finder, configuration, loaders, no_main_module,
                          added_modules});
}
