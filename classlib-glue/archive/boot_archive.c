/* The file is a checksum, an object graph and, with a layer, its module records. */
#include "classlib-glue/archive/boot_archive.h"

#include "classlib-glue/archive/archive_file.h"
#include "classlib-glue/archive/archive_writer.h"
#include "classlib-glue/archive/module_records.h"
#include "classlib-glue/library.h"
#include "classlib-glue/releases/release.h"
#include "vm/interp/call.h"
#include "vm/link/loader.h"
#include "vm/object/string.h"
#include "vm/options/properties.h"
#include "vm/support/log/log.h"
#include "vm/thread/thread.h"

#include <sys/mman.h>

/* Set if this run found no archive, and could have used one. */
static const Recipe *missing_recipe;

/* A root's class looks at its field only once, in its initializer. */
static bool roots_are_unread(const Recipe *recipe) {
    for (const FieldName *root = recipe->roots; root->class; root++)
        if (field_if_loaded(*root)->holder->state > CLASS_LINKED)
            return false;
    return true;
}

static void set_roots(const Recipe *recipe, const ReadGraph *graph) {
    for (int32_t i = 0; recipe->roots[i].class; i++) {
        const Field *root = field_if_loaded(recipe->roots[i]);
        field_store(root->holder->mirror, root->offset, element_load(graph->objects, i + 1));
    }
}

static bool remove_properties(Thread *thread) {
    size_t count;
    const Property *properties = properties_all(&count);
    for (size_t i = 0; i < count && !thread->exception; i++) {
        if (!name_is_listed(archive_rules.removed_properties, properties[i].key))
            continue;
        Value key = object_value(string_from_text(thread, properties[i].key));
        if (key.ref)
            library_call(thread, LIB_SYSTEM, "clearProperty", "(Ljava/lang/String;)Ljava/lang/String;", &key);
    }
    return !thread->exception;
}

static bool restore(Thread *thread, const Recipe *recipe, WordCursor cursor) {
    ReadGraph graph = {0};
    bool ok = graph_read(thread, &graph, &cursor) && roots_are_unread(recipe);
    if (ok) {
        set_roots(recipe, &graph);
        ok = (!recipe->holds_layer ||
              (module_records_read(thread, &graph, &cursor) && remove_properties(thread))) &&
             graph_finish(thread, &graph);
    }
    graph_forget(&graph);
    return ok;
}

bool boot_archive_restore(Thread *thread) {
    const Recipe *recipe = archives_are_allowed() ? recipe_of_this_run() : NULL;
    if (!recipe) {
        log_info(TOPIC_ARCHIVE, "Not used with these options");
        return true;
    }
    CacheFileName name = archive_file_name("objects");
    size_t size;
    void *file = archive_file_map(name, NULL, &size);
    if (!file) {
        missing_recipe = recipe;
        return true;
    }
    if (restore(thread, recipe, (WordCursor)((ArchiveChecksum *)file + 1)))
        log_info(TOPIC_ARCHIVE, "Restored the %s from %s", recipe->name, name.text);
    munmap(file, size);
    return !thread->exception;
}

/* The library does this itself only if it has resolved no modules. */
static bool offer_layer(Thread *thread) {
    const Field *field = field_if_loaded(archive_rules.boot_layer);
    Class *holder = class_load(thread, &boot_loader, symbol_of(archive_rules.layer_holder));
    if (field && holder)
        call_named(thread, holder, "archive", "(Ljava/lang/ModuleLayer;)V",
                   (Value[]){object_value(field_load(field->holder->mirror, field->offset))});
    return !thread->exception;
}

static bool offer_graph(Thread *thread) {
    if (release->offer_module_graph)
        release->offer_module_graph(thread);
    return !thread->exception;
}

/* A growable array; NULL if the library has left a root empty. */
static const Field **filled_roots(const Recipe *recipe) {
    const Field **roots = NULL;
    for (const FieldName *name = recipe->roots; name->class; name++) {
        const Field *root = field_if_loaded(*name);
        if (!root || !field_load(root->holder->mirror, root->offset)) {
            log_info(TOPIC_ARCHIVE, "Not written: there is nothing in %s.%s", name->class, name->name);
            arrfree(roots);
            return NULL;
        }
        arrput(roots, root);
    }
    return roots;
}

static void release_words(void *bytes) {
    Words words = bytes;
    arrfree(words);
}

static void write_archive(const Recipe *recipe, CacheFileName name) {
    const Field **roots = filled_roots(recipe);
    WrittenGraph graph = {0};
    Words words = NULL;
    words_put_room(&words, sizeof(ArchiveChecksum));
    if (roots && graph_write(&graph, &words, roots, arrlenu(roots)) &&
        (!recipe->holds_layer || module_records_write(&graph, &words))) {
        size_t size = arrlenu(words) * sizeof *words;
        archive_write_start((ArchiveWrite){name, TOPIC_ARCHIVE, recipe->name, words, size, release_words});
    } else {
        release_words(words);
    }
    graph_free(&graph);
    arrfree(roots);
}

bool boot_archive_save(Thread *thread) {
    if (!missing_recipe || !cache_folder_is_writable())
        return true;
    if (missing_recipe->holds_layer ? !offer_layer(thread) : !offer_graph(thread))
        return false;
    write_archive(missing_recipe, archive_file_name("objects"));
    return true;
}
