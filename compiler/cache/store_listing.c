#include "compiler/cache/store_listing.h"

#include "compiler/cache/store_usage.h"
#include "vm/support/cache_folder.h"
#include "vm/support/containers.h"
#include "vm/support/flags.h"
#include "vm/support/printable.h"

static size_t kilobytes(size_t bytes) {
    return align_up(bytes, 1024) / 1024;
}

static int compare_texts(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static void print_methods(FILE *out, const StoreFile *file, const StoreUsage *usage) {
    char **lines = NULL;
    for (uint32_t i = 0; i < file->header.count; i++) {
        const StoreEntry *entry = &file->entries[i];
        if (usage->idle_runs[i] == RECORD_IS_DROPPED)
            continue;
        char *contents = store_file_read(file, entry);
        arrput(lines, format_text("%s  (%s, %u bytes)", contents ? contents + entry->size : "damaged",
                                  entry->kind == RECORD_CODE ? "code" : "profile", entry->size));
        free(contents);
    }
    if (lines)
        qsort((void *)lines, arrlenu(lines), sizeof *lines, compare_texts);
    for (ptrdiff_t i = 0; i < arrlen(lines); i++) {
        fputs("      ", out);
        print_on_one_line(out, lines[i]);
        fputc('\n', out);
        free(lines[i]);
    }
    arrfree(lines);
}

static void print_counts(FILE *out, const StoreFile *file, const StoreUsage *usage) {
    uint32_t counts[] = {[RECORD_CODE] = 0, [RECORD_PROFILE] = 0};
    for (uint32_t i = 0; i < file->header.count; i++)
        counts[file->entries[i].kind] += usage->idle_runs[i] != RECORD_IS_DROPPED;
    fprintf(out, "    code: %u, profiles: %u", counts[RECORD_CODE], counts[RECORD_PROFILE]);
    double tries = (double)usage->hits + usage->misses;
    if (tries > 0)
        fprintf(out, "; last run: %u hits, %u misses, hit rate %.0f%%", usage->hits, usage->misses,
                100 * (usage->hits / tries));
    fputc('\n', out);
}

static void print_program(FILE *out, const CacheFile *listed, Digest own_environment) {
    size_t size = 0;
    int descriptor = cache_file_inspect(listed->name, &size);
    StoreFile file = store_file_open(descriptor, size, listed->digest);
    if (!file.entries) {
        fputs(descriptor < 0 ? "not used: see its owner and mode\n" : "damaged, or in another format\n", out);
        return;
    }
    print_on_one_line(out, *file.header.program ? file.header.program : "(no launcher)");
    if (!digests_are_equal(file.header.environment, own_environment))
        fputs("  (for another build, JDK, processor or flags)", out);
    fputc('\n', out);
    StoreUsage *usage = store_usage_read(&file);
    print_counts(out, &file, usage);
    if (flags.print_cached_methods)
        print_methods(out, &file, usage);
    free(usage);
    store_file_close(&file);
}

static void print_files(FILE *out) {
    StoreIdentity own = {0};
    if (store_identify(&own))
        free(own.program);
    CacheFile *files = cache_folder_list();
    size_t total = 0;
    for (const CacheFile *file = files; file != files + arrlen(files); file++) {
        total += file->size;
        if (file->name.kind != CACHE_FILE_CODE && file->name.kind != CACHE_FILE_BOOT)
            continue;
        fprintf(out, "%s %7zu kB  ", file->name.text, kilobytes(file->size));
        if (file->name.kind == CACHE_FILE_CODE)
            print_program(out, file, own.environment);
        else
            fputs("(start-up archive)\n", out);
    }
    fprintf(out, "Total: %zu kB of at most %zu kB\n", kilobytes(total),
            (size_t)(flags.code_cache_dir_size / 1024));
    arrfree(files);
}

void store_print_listing(FILE *out) {
    if (!cache_folder_path()) {
        fputs("Code cache: none\n", out);
        return;
    }
    fputs("Code cache: ", out);
    print_on_one_line(out, cache_folder_path());
    const char *problem = cache_folder_problem();
    if (problem) {
        fprintf(out, "\nNot read: %s\n", problem);
        return;
    }
    fputs(cache_folder_is_writable() ? "\n" : " (read-only)\n", out);
    print_files(out);
}
