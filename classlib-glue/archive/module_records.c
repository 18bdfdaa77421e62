/* All definitions come before all edges, which name a module by the number of its object. */
#include "classlib-glue/archive/module_records.h"

#include "classlib-glue/library.h"
#include "classlib-glue/module/define_module.h"
#include "classlib-glue/module/module_arguments.h"
#include "vm/link/loader.h"
#include "vm/support/log/log.h"

/* java.base comes first, as in any boot. */
static Module **named_modules(const WrittenGraph *graph) {
    Module **modules = NULL;
    arrput(modules, module_java_base());
    for (ptrdiff_t i = 0; i < hmlen(graph->objects); i++) {
        Module *module = module_from_object(graph->objects[i].key);
        if (module && module->name && module != module_java_base())
            arrput(modules, module);
    }
    return modules;
}

/* The library takes it that an archived layer has a module of the application's loader. */
static bool may_archive(Module **modules) {
    bool has_application_module = false;
    for (ptrdiff_t i = 0; i < arrlen(modules); i++) {
        if (name_is_listed(archive_rules.warning_modules, modules[i]->name->text)) {
            log_info(TOPIC_ARCHIVE, "Not written: it would hold the module %s", modules[i]->name->text);
            return false;
        }
        has_application_module |= !modules[i]->loader->is_privileged;
    }
    if (!has_application_module)
        log_info(TOPIC_ARCHIVE, "Not written: the application's loader has no module");
    return has_application_module;
}

static void write_module_list(WrittenGraph *graph, Words *words, const Module **modules) {
    words_put(words, arrlenu(modules));
    for (ptrdiff_t i = 0; i < arrlen(modules); i++)
        words_put(words, graph_number_of(graph, module_object(modules[i])));
}

static void write_module(WrittenGraph *graph, Words *definitions, Words *edges, const Module *module) {
    Package *packages = module_packages(module);
    words_put(definitions, graph_number_of(graph, module_object(module)));
    words_put_symbol(definitions, module->name);
    words_put_symbol(definitions, module->version);
    words_put_symbol(definitions, module->location);
    words_put(definitions, module->is_open);
    words_put(definitions, arrlenu(packages));
    write_module_list(graph, edges, module->reads);
    for (ptrdiff_t i = 0; i < arrlen(packages); i++) {
        words_put_symbol(definitions, packages[i].key);
        words_put(edges, packages[i].is_exported_to_all);
        write_module_list(graph, edges, packages[i].readers);
    }
    arrfree(packages);
}

bool module_records_write(WrittenGraph *graph, Words *words) {
    Module **modules = named_modules(graph);
    bool ok = may_archive(modules);
    Words edges = NULL;
    words_put(words, arrlenu(modules));
    for (ptrdiff_t i = 0; ok && i < arrlen(modules); i++)
        write_module(graph, words, &edges, modules[i]);
    words_put_all(words, edges);
    arrfree(edges);
    arrfree(modules);
    return ok;
}

static Object *take_object(const ReadGraph *graph, WordCursor *cursor) {
    return element_load(graph->objects, (int32_t)words_take(cursor));
}

typedef struct DefinedModule {
    Module *module;
    const Symbol **packages; /* Growable. */
} DefinedModule;

static DefinedModule read_definition(Thread *thread, const ReadGraph *graph, WordCursor *cursor) {
    ModuleDefinition definition = {.object = take_object(graph, cursor)};
    definition.loader = loader_of(field_load(definition.object, library_fields.module_loader));
    definition.name = words_take_symbol(cursor);
    definition.version = words_take_symbol(cursor);
    definition.location = words_take_symbol(cursor);
    definition.is_open = words_take(cursor);
    definition.package_count = words_take(cursor);
    for (size_t i = 0; i < definition.package_count; i++)
        arrput(definition.packages, words_take_symbol(cursor));
    return (DefinedModule){module_define_with_object(thread, &definition), definition.packages};
}

static void read_edges(const ReadGraph *graph, WordCursor *cursor, DefinedModule defined) {
    for (uint32_t left = words_take(cursor); left > 0; left--)
        module_add_read(defined.module, module_from_object(take_object(graph, cursor)));
    for (ptrdiff_t i = 0; i < arrlen(defined.packages); i++) {
        if (words_take(cursor))
            module_export_to_all(defined.module, defined.packages[i]);
        for (uint32_t left = words_take(cursor); left > 0; left--)
            module_export_to(defined.module, defined.packages[i],
                             module_from_object(take_object(graph, cursor)));
    }
}

bool module_records_read(Thread *thread, const ReadGraph *graph, WordCursor *cursor) {
    DefinedModule *modules = NULL;
    bool ok = true;
    for (uint32_t left = words_take(cursor); ok && left > 0; left--) {
        arrput(modules, read_definition(thread, graph, cursor));
        ok = arrlast(modules).module != NULL;
    }
    for (ptrdiff_t i = 0; i < arrlen(modules); i++) {
        if (ok)
            read_edges(graph, cursor, modules[i]);
        arrfree(modules[i].packages);
    }
    arrfree(modules);
    return ok;
}
