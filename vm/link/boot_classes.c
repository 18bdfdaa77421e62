/* The image is read without a lock. The paths, which most programs lack, have one. */
#include "vm/link/boot_classes.h"

#include "vm/classfile/names.h"
#include "vm/link/jimage.h"
#include "vm/link/module.h"
#include "vm/link/zip_archive.h"
#include "vm/support/containers.h"
#include "vm/support/mapped_file.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct PathEntry {
    const Symbol *module; /* That it patches; NULL on the appended path. */
    const char *path;
    ZipArchive *archive; /* NULL for a folder. */
} PathEntry;

typedef struct PackageSource {
    const Symbol *key;
    const char *value;
} PackageSource;

static Jimage image;
static atomic_bool has_entries;
static pthread_mutex_t paths_lock = PTHREAD_MUTEX_INITIALIZER;
static PathEntry *entries;             /* Growable. */
static PackageSource *package_sources; /* A map. */

void boot_classes_open(const char *java_home) {
    char *path = format_text("%s/lib/modules", java_home);
    const char *failure = jimage_open(&image, path);
    if (failure)
        fatal_at_start("Cannot read the class library %s: %s", path, failure);
    free(path);
}

bool boot_image_is_in_place(void) {
    return image.start == BOOT_IMAGE_ADDRESS;
}

bool boot_image_holds(Bytes bytes) {
    return (uintptr_t)bytes.data - (uintptr_t)image.resources < image.resources_size;
}

static void add_entries(const Symbol *module, const char *path) {
    char *rest = format_text("%s", path); /* The entries keep pointing into it. */
    pthread_mutex_lock(&paths_lock);
    for (const char *piece; (piece = strsep(&rest, ":"));) {
        PathEntry entry = {module, piece, zip_archive_open(piece)};
        if (*piece)
            arrput(entries, entry);
    }
    pthread_mutex_unlock(&paths_lock);
    has_entries = true;
}

void boot_classes_append(const char *path) {
    add_entries(NULL, path);
}

void boot_classes_patch(const char *module, const char *path) {
    /* The library refuses a repeat too, but only after java.base has been loaded from the patches. */
    static bool is_base_patched;
    if (strcmp(module, "java.base") == 0) {
        if (is_base_patched)
            fatal_at_start("Cannot specify java.base more than once to --patch-module");
        is_base_patched = true;
    }
    add_entries(symbol_of(module), path);
}

static Bytes read_from_folder(const char *folder, const char *file_name) {
    char *path = format_text("%s/%s", folder, file_name);
    size_t size;
    const uint8_t *data = map_file(path, &size);
    free(path);
    return data && size <= INT32_MAX ? (Bytes){data, (uint32_t)size} : (Bytes){0};
}

static void note_package_source(const Symbol *class_name, const char *source) {
    const Symbol *package = symbol_intern(class_name->text, package_name_length(class_name));
    if (hmgeti(package_sources, package) < 0)
        hmput(package_sources, package, source);
}

static BootClass find_on_path(const Symbol *module, const Symbol *name) {
    BootClass found = {0};
    /* No other name may become a file's path, or dots could lead out of a folder. */
    if (!has_entries || !is_binary_name(name->text, name->length))
        return found;
    char *file_name = format_text("%s.class", name->text);
    pthread_mutex_lock(&paths_lock);
    for (ptrdiff_t i = 0; i < arrlen(entries) && !found.bytes.data; i++) {
        const PathEntry *entry = &entries[i];
        if (entry->module != module)
            continue;
        found.bytes = entry->archive ? zip_archive_read(entry->archive, file_name)
                                     : read_from_folder(entry->path, file_name);
        found.source = entry->path;
    }
    if (found.bytes.data && !module)
        note_package_source(name, found.source);
    pthread_mutex_unlock(&paths_lock);
    free(file_name);
    return found;
}

void boot_classes_release_pages(void) {
    size_t slack = (uintptr_t)image.resources % (size_t)getpagesize();
    madvise((void *)(image.resources - slack), image.resources_size + slack, MADV_DONTNEED);
}

BootClass boot_class_find(const Symbol *name) {
    const Module *module = module_for_boot_search(name);
    BootClass found = find_on_path(module ? module->name : NULL, name);
    if (found.bytes.data || !module)
        return found;
    return (BootClass){.bytes = jimage_find_class(&image, module->name, name),
                       .source = module->location ? module->location->text : NULL,
                       .from_image = true};
}

const char *boot_package_source(const Symbol *package) {
    pthread_mutex_lock(&paths_lock);
    const char *source = hmget(package_sources, package);
    pthread_mutex_unlock(&paths_lock);
    return source;
}
