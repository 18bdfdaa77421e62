/* The file is a checksum, an object graph and, with a layer, its module records. Its name is a digest of the
 * VM's build, the JDK, the recipe and the key properties. */
#include "classlib-glue/archive/boot_archive.h"

#include "classlib-glue/archive/module_records.h"
#include "classlib-glue/library.h"
#include "vm/interp/call.h"
#include "vm/link/loader.h"
#include "vm/object/string.h"
#include "vm/options/agent_options.h"
#include "vm/options/assertions.h"
#include "vm/options/properties.h"
#include "vm/support/cache_folder.h"
#include "vm/support/installation.h"
#include "vm/support/log/log.h"
#include "vm/thread/thread.h"

#include <sys/mman.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef XXH64_hash_t Checksum;

/* Set if this run found no archive, and could have used one. */
static const Recipe *missing_recipe;
static CacheFileName missing_file;

static bool recipe_allows(const Recipe *recipe, const char *property) {
    if (!name_is_listed(archive_rules.module_properties, property) ||
        name_is_listed(recipe->ignored_properties, property))
        return true;
    return name_is_listed(recipe->key_properties, property) &&
           !assertions_are_enabled(archive_rules.layer_checker, true);
}

/* An agent may change the classes that make the objects, or watch them run. */
static const Recipe *choose_recipe(void) {
    if (!cache_folder_path() || arrlen(agent_options) > 0)
        return NULL;
    size_t count;
    const Property *properties = properties_all(&count);
    for (const Recipe *recipe = archive_rules.recipes; recipe->name; recipe++) {
        size_t allowed = 0;
        while (allowed < count && recipe_allows(recipe, properties[allowed].key))
            allowed++;
        if (allowed == count)
            return recipe;
    }
    return NULL;
}

static void add_text(Digester *digester, const char *text) {
    digester_add(digester, text, strlen(text) + 1);
}

static bool name_file(const Recipe *recipe, CacheFileName *name) {
    Digester digester = digester_new();
    if (!digester_add_installation(&digester, property_get("java.home")))
        return false;
    add_text(&digester, recipe->name);
    size_t count;
    const Property *properties = properties_all(&count);
    for (const Property *property = properties; property < properties + count; property++) {
        if (name_is_listed(recipe->key_properties, property->key)) {
            add_text(&digester, property->key);
            add_text(&digester, property->value);
        }
    }
    *name = cache_file_name(CACHE_FILE_BOOT, digester_finish(&digester));
    return true;
}

/* It covers the name, so that a file is good under no other. */
static Checksum checksum_of(const CacheFileName *name, const void *file, size_t size) {
    return XXH3_64bits_withSeed((const Checksum *)file + 1, size - sizeof(Checksum),
                                XXH3_64bits(name->text, strlen(name->text)));
}

/* NULL unless the file is whole. */
static void *map_archive(const CacheFileName *name, size_t *size) {
    int descriptor = cache_file_open(*name, size);
    if (descriptor < 0)
        return NULL;
    void *file = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    close(descriptor);
    if (file != MAP_FAILED && *size > sizeof(Checksum) && *(Checksum *)file == checksum_of(name, file, *size))
        return file;
    log_info(TOPIC_ARCHIVE, "Damaged: %s", name->text);
    if (file != MAP_FAILED)
        munmap(file, *size);
    return NULL;
}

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
    const Recipe *recipe = choose_recipe();
    CacheFileName name;
    if (!recipe || !name_file(recipe, &name)) {
        log_info(TOPIC_ARCHIVE, "Not used with these options");
        return true;
    }
    size_t size;
    void *file = map_archive(&name, &size);
    if (!file) {
        missing_recipe = recipe;
        missing_file = name;
        return true;
    }
    if (restore(thread, recipe, (WordCursor)((Checksum *)file + 1)))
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

static void write_archive(const Recipe *recipe, CacheFileName name) {
    const Field **roots = filled_roots(recipe);
    WrittenGraph graph = {0};
    Words words = NULL;
    words_put_room(&words, sizeof(Checksum));
    if (roots && graph_write(&graph, &words, roots, arrlenu(roots)) &&
        (!recipe->holds_layer || module_records_write(&graph, &words))) {
        size_t size = arrlenu(words) * sizeof *words;
        *(Checksum *)words = checksum_of(&name, words, size);
        if (cache_file_write(name, words, size))
            log_info(TOPIC_ARCHIVE, "Wrote the %s to %s: %td objects, %zu bytes", recipe->name, name.text,
                     hmlen(graph.objects), size);
    }
    arrfree(words);
    graph_free(&graph);
    arrfree(roots);
}

bool boot_archive_save(Thread *thread) {
    if (!missing_recipe || !cache_folder_is_writable())
        return true;
    if (missing_recipe->holds_layer && !offer_layer(thread))
        return false;
    write_archive(missing_recipe, missing_file);
    return true;
}
