/* Fuzzes the reader of a file of cached code, and the merge that trusts what it has passed. The checksums of
 * the header and the index are mended first, or no mutation would get past them. */
#include "compiler/cache/store_merge.h"
#include "vm/support/containers.h"

#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

static int new_file(void) {
    return memfd_create("store", 0);
}

static StoreFile open_mended(const uint8_t *data, size_t size) {
    int descriptor = new_file();
    ssize_t written = write(descriptor, data, size);
    StoreHeader header = {0};
    if (size >= sizeof header) {
        memcpy(&header, data, sizeof header);
        size_t index_size = header.count * sizeof(StoreEntry);
        if (index_size <= size - sizeof header)
            header.index_checksum = store_checksum(0, data + sizeof header, index_size);
        header.checksum = store_checksum(0, &header, offsetof(StoreHeader, checksum));
        written = pwrite(descriptor, &header, sizeof header, 0);
    }
    assert(written >= 0);
    return store_file_open(descriptor, size, header.file);
}

/* What is written from a file that was accepted must be accepted too. */
static void rewrite(const StoreFile *file, size_t size_limit) {
    StoreUsage *usage = checked_calloc(1, sizeof *usage + file->header.count);
    for (uint32_t i = 0; i < file->header.count; i++)
        usage->idle_runs[i] = file->entries[i].checksum % (MAX_IDLE_RUNS + 1);
    StoreRecord *added = NULL;
    arrput(added, store_record_new(file->entries[0].key, RECORD_CODE, "label", "code", 4));
    StoreRecord *records = store_merge(file, usage, added, size_limit);
    StoreFile plan = store_file_plan(&(StoreIdentity){.program = ""}, records, arrlenu(records));
    assert(plan.header.size <= size_limit);

    FILE *out = fdopen(new_file(), "w");
    bool is_written = store_file_write(out, &plan, records, file) && fflush(out) == 0;
    StoreFile copy = store_file_open(dup(fileno(out)), plan.header.size, plan.header.file);
    assert(is_written && copy.header.count == plan.header.count);
    store_file_close(&copy);
    fclose(out);
    store_file_close(&plan);
    arrfree(records);
    free(added[0].contents);
    arrfree(added);
    free(usage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    StoreFile file = open_mended(data, size);
    for (uint32_t i = 0; i < file.header.count; i++) {
        assert(store_file_search(&file, file.entries[i].key) <= i);
        free(store_file_read(&file, &file.entries[i]));
    }
    if (file.entries)
        rewrite(&file, size);
    store_file_close(&file);
    return 0;
}
