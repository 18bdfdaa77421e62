/* The archive is built at the address where later runs map it, so its pointers need no relocation. */
#include "classlib-glue/archive/class_archive.h"

#include "classlib-glue/archive/archive_file.h"
#include "classlib-glue/archive/archive_writer.h"
#include "vm/classfile/archived_files.h"
#include "vm/compiler_hooks.h"
#include "vm/interp/code_template.h"
#include "vm/link/boot_classes.h"
#include "vm/link/jimage.h"
#include "vm/link/loader.h"
#include "vm/options/properties.h"
#include "vm/support/containers.h"
#include "vm/support/log/log.h"

#include <sys/mman.h>

enum { MAX_ARCHIVE_SIZE = 16 << 20, LARGEST_PART = 8 << 20, USUAL_SIZE = 2 << 20 };
#define ARCHIVE_ADDRESS ((char *)BOOT_IMAGE_ADDRESS - MAX_ARCHIVE_SIZE)

typedef struct ClassArchive {
    ArchiveChecksum checksum;
    SymbolIndex *symbols;
    size_t file_count;
    ClassFile files[]; /* Together, since each run writes to them. */
} ClassArchive;

static atomic_bool is_missing;
static CacheFileName file_name;

/* Register code has counters only for a compiler, and a start needs many more classes if it opens a jar. */
static CacheFileName name_for_this_run(void) {
    char *contents = format_text("classes%s%s", compiler_hooks ? " with profiles" : "",
                                 strstr(property_get("java.class.path"), ".jar") ? " for jars" : "");
    CacheFileName name = archive_file_name(contents);
    free(contents);
    return name;
}

void class_archive_open(void) {
    if (!archives_are_allowed() || !boot_image_is_in_place() || symbol_count() > 0)
        return;
    file_name = name_for_this_run();
    size_t size;
    ClassArchive *archive = archive_file_map(file_name, ARCHIVE_ADDRESS, &size);
    if (!archive) {
        is_missing = cache_folder_is_writable() && cache_file_size_limit() >= USUAL_SIZE;
        if (is_missing)
            code_templates_start();
        return;
    }
    symbols_adopt(archive->symbols);
    archived_files_adopt(archive->files, archive->file_count);
    log_info(TOPIC_CLASS_ARCHIVE, "Mapped the classes from %s", file_name.text);
}

typedef struct Selection {
    const Class **classes; /* Growable. */
    bool has_recipe;
} Selection;

static void select_class(Class *class, void *context) {
    Selection *selection = context;
    if (class->file && boot_image_holds(class->file->bytes) &&
        !(selection->has_recipe && name_is_listed(archive_rules.replaced_classes, class->name->text)))
        arrput(selection->classes, class);
}

static int compare_classes(const void *left, const void *right) {
    const uint8_t *one = (*(Class *const *)left)->file->bytes.data,
                  *other = (*(Class *const *)right)->file->bytes.data;
    return (one > other) - (one < other);
}

/* An embedder may have loaded any amount before its program's first class. What finds no room is left out. */
static bool has_room(const Arena *arena) {
    return arena->end - arena->next > LARGEST_PART;
}

static void fill_archive(Arena *arena, ClassArchive *archive, const Class **classes) {
    archive->symbols = symbol_index_new(arena);
    for (size_t i = 0; i < arrlenu(classes) && has_room(arena); i = ++archive->file_count)
        class_file_copy(classes[i]->file, &archive->files[i], arena, archive->symbols);
    for (size_t i = 0; i < archive->file_count; i++)
        for (uint32_t m = 0; m < classes[i]->method_count && has_room(arena); m++)
            if (classes[i]->methods[m].code)
                code_template_add(&classes[i]->file->methods[m], &archive->files[i].methods[m], arena);
}

static void release_archive(void *start) {
    munmap(start, MAX_ARCHIVE_SIZE);
}

static void write_archive(char *start) {
    Selection selection = {.has_recipe = recipe_of_this_run()};
    classes_for_each(select_class, &selection);
    size_t count = arrlenu(selection.classes);
    qsort(selection.classes, count, sizeof(Class *), compare_classes);
    Arena arena = {.next = start, .end = start + MAX_ARCHIVE_SIZE};
    ClassArchive *archive = arena_alloc(&arena, sizeof *archive + count * sizeof(ClassFile));
    fill_archive(&arena, archive, selection.classes);
    size_t size = (size_t)(arena.next - start);
    if (arena.chunks)
        release_archive(start);
    else
        archive_write_start(
            (ArchiveWrite){file_name, TOPIC_CLASS_ARCHIVE, "classes", start, size, release_archive});
    arena_free(&arena);
    arrfree(selection.classes);
}

void class_archive_save(void) {
    if (!is_missing || !atomic_exchange(&is_missing, false))
        return;
    code_templates_stop();
    char *start = mmap(ARCHIVE_ADDRESS, MAX_ARCHIVE_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (start != MAP_FAILED) {
        /* One call costs far less than a fault for each page. */
        madvise(start, USUAL_SIZE, MADV_HUGEPAGE);
        madvise(start, USUAL_SIZE, MADV_POPULATE_WRITE);
        write_archive(start);
    }
    code_templates_free();
}
