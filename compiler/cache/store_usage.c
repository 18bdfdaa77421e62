#include "compiler/cache/store_usage.h"

#include "vm/support/cache_folder.h"
#include "vm/support/fatal.h"

#include <unistd.h>

static size_t usage_size(const StoreFile *file) {
    return sizeof(StoreUsage) + file->header.count;
}

static CacheFileName usage_name(const StoreFile *file) {
    return cache_file_name(CACHE_FILE_USAGE, file->header.file);
}

static uint32_t usage_checksum(const StoreFile *file, const StoreUsage *usage) {
    size_t start = sizeof usage->checksum;
    return store_checksum(0, (const char *)usage + start, usage_size(file) - start);
}

StoreUsage *store_usage_new(const StoreFile *file) {
    return checked_calloc(1, usage_size(file));
}

StoreUsage *store_usage_read(const StoreFile *file) {
    StoreUsage *usage = store_usage_new(file);
    size_t size;
    int descriptor = file->entries ? cache_file_inspect(usage_name(file), &size) : -1;
    if (descriptor < 0)
        return usage;
    if (size != usage_size(file) || read(descriptor, usage, size) != (ssize_t)size ||
        usage->file_checksum != file->header.checksum || usage->checksum != usage_checksum(file, usage))
        memset(usage, 0, usage_size(file));
    close(descriptor);
    return usage;
}

void store_usage_write(const StoreFile *file, StoreUsage *usage) {
    usage->file_checksum = file->header.checksum;
    usage->checksum = usage_checksum(file, usage);
    cache_file_write(usage_name(file), usage, usage_size(file));
}
