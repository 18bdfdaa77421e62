#include "compiler/cache/store_file.h"

#include "vm/support/fatal.h"

#include <stdlib.h>
#include <sys/sendfile.h>
#include <unistd.h>
#include <zlib.h>

/* The digit changes with the layout, so that a listing can pass over the files of other builds. */
#define MAGIC "LungoCC1"

uint32_t store_checksum(uint32_t so_far, const void *bytes, size_t size) {
    return size ? (uint32_t)crc32_z(so_far, bytes, size) : so_far;
}

static uint32_t header_checksum(const StoreHeader *header) {
    return store_checksum(0, header, offsetof(StoreHeader, checksum));
}

static size_t contents_size(const StoreEntry *entry) {
    return (size_t)entry->size + entry->label_size;
}

static uint32_t contents_checksum(const StoreEntry *entry, const char *contents) {
    return store_checksum(store_checksum(0, &entry->key, sizeof entry->key), contents, contents_size(entry));
}

static size_t index_size(const StoreHeader *header) {
    return header->count * sizeof(StoreEntry);
}

size_t store_entry_room(const StoreEntry *entry) {
    return sizeof *entry + contents_size(entry);
}

bool store_entries_are_alike(const StoreEntry *one, const StoreEntry *other) {
    return one->checksum == other->checksum && one->size == other->size && one->kind == other->kind &&
           digests_are_equal(one->key, other->key);
}

static bool read_at(int descriptor, void *bytes, size_t size, size_t offset) {
    return pread(descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
}

static bool header_is_sound(const StoreHeader *header, size_t size, Digest name) {
    return memcmp(header->magic, MAGIC, sizeof header->magic) == 0 &&
           header->checksum == header_checksum(header) && digests_are_equal(header->file, name) &&
           header->size == size && header->count > 0 && sizeof *header + index_size(header) <= size &&
           header->program[PROGRAM_NAME_ROOM - 1] == '\0';
}

static bool index_is_sound(const StoreHeader *header, const StoreEntry *entries) {
    size_t offset = sizeof *header + index_size(header);
    for (const StoreEntry *entry = entries; entry < entries + header->count; entry++) {
        if (entry->offset != offset || entry->kind > RECORD_PROFILE ||
            (entry > entries && store_compare_keys(entry[-1].key, entry->key) > 0))
            return false;
        offset += contents_size(entry);
    }
    return offset == header->size && header->index_checksum == store_checksum(0, entries, index_size(header));
}

StoreFile store_file_open(int descriptor, size_t size, Digest name) {
    if (descriptor < 0)
        return (StoreFile){0};
    StoreFile file = {descriptor};
    if (read_at(descriptor, &file.header, sizeof file.header, 0) &&
        header_is_sound(&file.header, size, name)) {
        file.entries = checked_realloc(NULL, index_size(&file.header));
        if (read_at(descriptor, file.entries, index_size(&file.header), sizeof file.header) &&
            index_is_sound(&file.header, file.entries))
            return file;
    }
    free(file.entries);
    close(descriptor);
    return (StoreFile){0};
}

void store_file_close(StoreFile *file) {
    if (file->entries && file->descriptor >= 0)
        close(file->descriptor);
    free(file->entries);
    *file = (StoreFile){0};
}

uint32_t store_file_search(const StoreFile *file, Digest key) {
    uint32_t low = 0, high = file->header.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (store_compare_keys(file->entries[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

char *store_file_read(const StoreFile *file, const StoreEntry *entry) {
    size_t size = contents_size(entry);
    char *contents = checked_realloc(NULL, size + 1);
    contents[size] = '\0';
    if (read_at(file->descriptor, contents, size, entry->offset) &&
        entry->checksum == contents_checksum(entry, contents))
        return contents;
    free(contents);
    return NULL;
}

StoreRecord store_record_new(Digest key, RecordKind kind, const char *label, const void *bytes,
                             uint32_t size) {
    StoreEntry entry = {key, .size = size, .label_size = strnlen(label, MAX_LABEL_SIZE), .kind = kind};
    char *contents = checked_realloc(NULL, contents_size(&entry) + 1);
    memcpy(mempcpy(contents, bytes, size), label, entry.label_size);
    entry.checksum = contents_checksum(&entry, contents);
    return (StoreRecord){entry, contents};
}

StoreFile store_file_plan(const StoreIdentity *identity, const StoreRecord *records, uint32_t count) {
    StoreHeader header = {.file = identity->file, .environment = identity->environment, .count = count};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    snprintf(header.program, sizeof header.program, "%s", identity->program);
    header.size = sizeof header + index_size(&header);
    StoreEntry *entries = checked_calloc(count + 1, sizeof *entries);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = records[i].entry;
        entries[i].offset = header.size;
        header.size += contents_size(&entries[i]);
    }
    header.index_checksum = store_checksum(0, entries, index_size(&header));
    header.checksum = header_checksum(&header);
    return (StoreFile){-1, header, entries};
}

/* The bytes are not checked: they keep their checksums. */
static bool copy_range(FILE *out, int from, off_t start, off_t end) {
    if (fflush(out) != 0)
        return false;
    while (start < end) {
        if (sendfile(fileno(out), from, &start, (size_t)(end - start)) <= 0)
            return false;
    }
    return true;
}

bool store_file_write(FILE *out, const StoreFile *plan, const StoreRecord *records, const StoreFile *last) {
    fwrite(&plan->header, sizeof plan->header, 1, out);
    fwrite(plan->entries, 1, index_size(&plan->header), out);
    const StoreRecord *record = records, *end = records + plan->header.count;
    while (record < end && !ferror(out)) {
        if (record->contents) {
            fwrite(record->contents, 1, contents_size(&record->entry), out);
            record++;
            continue;
        }
        off_t start = record->entry.offset, next = start;
        for (; record < end && !record->contents && record->entry.offset == next; record++)
            next += (off_t)contents_size(&record->entry);
        if (!copy_range(out, last->descriptor, start, next))
            return false;
    }
    return !ferror(out);
}
