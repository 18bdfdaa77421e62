#include "classlib-glue/archive/archive_file.h"

#include "vm/options/agent_options.h"
#include "vm/options/assertions.h"
#include "vm/options/properties.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/installation.h"
#include "vm/support/log/log.h"

#include <sys/mman.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static Digester installation;

/* An agent may change the library's classes, or watch them run. */
bool archives_are_allowed(void) {
    static enum { UNKNOWN, ALLOWED, FORBIDDEN } verdict;
    if (verdict == UNKNOWN) {
        installation = digester_new();
        bool is_allowed = flags.use_archives && cache_folder_path() && arrlen(agent_options) == 0 &&
                          digester_add_installation(&installation, property_get("java.home"));
        verdict = is_allowed ? ALLOWED : FORBIDDEN;
    }
    return verdict == ALLOWED;
}

static bool recipe_allows(const Recipe *recipe, const char *property) {
    if (!name_is_listed(archive_rules.module_properties, property) ||
        name_is_listed(recipe->ignored_properties, property))
        return true;
    return name_is_listed(recipe->key_properties, property) &&
           !assertions_are_enabled(archive_rules.layer_checker, true);
}

const Recipe *recipe_of_this_run(void) {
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

CacheFileName archive_file_name(const char *contents) {
    const Recipe *recipe = recipe_of_this_run();
    Digester digester = installation;
    add_text(&digester, contents);
    add_text(&digester, recipe ? recipe->name : "");
    size_t count;
    const Property *properties = properties_all(&count);
    for (size_t i = 0; recipe && i < count; i++) {
        if (name_is_listed(recipe->key_properties, properties[i].key)) {
            add_text(&digester, properties[i].key);
            add_text(&digester, properties[i].value);
        }
    }
    return cache_file_name(CACHE_FILE_BOOT, digester_finish(&digester));
}

/* It covers the name, so that a file is good under no other. */
static ArchiveChecksum checksum_of(const CacheFileName *name, const void *file, size_t size) {
    return XXH3_64bits_withSeed((const ArchiveChecksum *)file + 1, size - sizeof(ArchiveChecksum),
                                XXH3_64bits(name->text, strlen(name->text)));
}

void *archive_file_map(CacheFileName name, void *address, size_t *size) {
    int descriptor = cache_file_open(name, size);
    if (descriptor < 0)
        return NULL;
    void *file = mmap(address, *size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | (address ? MAP_FIXED_NOREPLACE : 0), descriptor, 0);
    close(descriptor);
    if (file == MAP_FAILED)
        return NULL;
    madvise(file, *size, MADV_POPULATE_READ);
    if (*size > sizeof(ArchiveChecksum) && *(ArchiveChecksum *)file == checksum_of(&name, file, *size))
        return file;
    log_info(TOPIC_ARCHIVE, "Damaged: %s", name.text);
    munmap(file, *size);
    return NULL;
}

bool archive_file_write(CacheFileName name, void *bytes, size_t size) {
    *(ArchiveChecksum *)bytes = checksum_of(&name, bytes, size);
    return cache_file_write(name, bytes, size);
}
