/* The ZIP format, as far as jars use it: stored and deflated entries, with the ZIP64 extensions. */
#include "vm/link/zip_archive.h"

#include "vm/support/containers.h"
#include "vm/support/mapped_file.h"

#include <string.h>

#define ZLIB_CONST
#include <sys/mman.h>
#include <zlib.h>

enum {
    LOCAL_SIGNATURE = 0x04034b50,
    CENTRAL_SIGNATURE = 0x02014b50,
    END_SIGNATURE = 0x06054b50,
    LONG_END_SIGNATURE = 0x06064b50,
    LOCATOR_SIGNATURE = 0x07064b50,
    LONG_FIELDS_TAG = 1,
    METHOD_STORED = 0,
    MAX_COMMENT_SIZE = 0xffff,
};

/* The records are little-endian, as the machine is. */
typedef struct __attribute__((packed)) LocalHeader {
    uint32_t signature;
    uint8_t repeated_in_central_header[22];
    uint16_t name_length, extra_length;
} LocalHeader;

typedef struct __attribute__((packed)) CentralHeader {
    uint32_t signature;
    uint16_t version_made_by, version_needed, flags, method;
    uint32_t time, checksum, compressed_size, size;
    uint16_t name_length, extra_length, comment_length, disk, internal_attributes;
    uint32_t external_attributes, local_offset;
    char name[];
} CentralHeader;

typedef struct __attribute__((packed)) EndRecord {
    uint32_t signature;
    uint16_t disk, directory_disk, entries_on_disk, entries;
    uint32_t directory_size, directory_offset;
    uint16_t comment_length;
} EndRecord;

/* In a ZIP64 archive this, and then a locator, come just before the EndRecord. */
typedef struct __attribute__((packed)) LongEndRecord {
    uint32_t signature;
    uint64_t record_size;
    uint16_t version_made_by, version_needed;
    uint32_t disk, directory_disk;
    uint64_t entries_on_disk, entries, directory_size, directory_offset;
} LongEndRecord;

typedef struct __attribute__((packed)) Locator {
    uint32_t signature, disk;
    uint64_t record_offset;
    uint32_t disk_count;
} Locator;

typedef struct __attribute__((packed)) ExtraBlock {
    uint16_t tag, size;
    uint8_t data[];
} ExtraBlock;

typedef struct Directory {
    const uint8_t *end;
    uint64_t offset, size;
} Directory;

/* In the order in which a ZIP64 block has them. */
enum { FIELD_SIZE, FIELD_COMPRESSED_SIZE, FIELD_LOCAL_OFFSET, LONG_FIELD_COUNT };

typedef struct ZipEntry {
    char *key; /* Its name. */
    const CentralHeader *value;
} ZipEntry;

struct ZipArchive {
    const uint8_t *start; /* What offsets count from: a script may come before it. */
    size_t size;
    ZipEntry *entries; /* A map. */
};

static Directory directory_before(const EndRecord *end, const uint8_t *file) {
    if ((size_t)((const uint8_t *)end - file) >= sizeof(LongEndRecord) + sizeof(Locator)) {
        const Locator *locator = (const Locator *)end - 1;
        const LongEndRecord *record = (const LongEndRecord *)locator - 1;
        if (locator->signature == LOCATOR_SIGNATURE && record->signature == LONG_END_SIGNATURE)
            return (Directory){(const uint8_t *)record, record->directory_offset, record->directory_size};
    }
    return (Directory){(const uint8_t *)end, end->directory_offset, end->directory_size};
}

static bool fits(uint64_t offset, uint64_t size, uint64_t room) {
    return offset <= room && size <= room - offset;
}

/* Its end is NULL if there is none. */
static Directory find_directory(const uint8_t *file, size_t size) {
    for (size_t back = sizeof(EndRecord); back <= size && back <= sizeof(EndRecord) + MAX_COMMENT_SIZE;
         back++) {
        const EndRecord *end = (const EndRecord *)(file + size - back);
        if (end->signature != END_SIGNATURE)
            continue;
        Directory directory = directory_before(end, file);
        if (fits(directory.offset, directory.size, directory.end - file))
            return directory;
    }
    return (Directory){0};
}

static void index_entries(ZipArchive *archive, size_t offset) {
    while (offset + sizeof(CentralHeader) <= archive->size) {
        const CentralHeader *header = (const CentralHeader *)(archive->start + offset);
        offset += sizeof *header + header->name_length + header->extra_length + header->comment_length;
        if (header->signature != CENTRAL_SIGNATURE || offset > archive->size)
            return;
        char *name = format_text("%.*s", header->name_length, header->name);
        shput(archive->entries, name, header);
    }
}

ZipArchive *zip_archive_open(const char *path) {
    size_t size;
    const uint8_t *file = map_file(path, &size);
    Directory directory = file ? find_directory(file, size) : (Directory){0};
    if (!directory.end)
        return NULL;
    ZipArchive *archive = checked_calloc(1, sizeof *archive);
    archive->size = directory.offset + directory.size;
    archive->start = directory.end - archive->size;
    index_entries(archive, directory.offset);
    return archive;
}

bool is_zip_archive(const char *path) {
    size_t size;
    const uint8_t *file = map_file(path, &size);
    if (!file)
        return false;
    bool is_archive = find_directory(file, size).end;
    munmap((void *)file, size);
    return is_archive;
}

static Bytes inflate_entry(Bytes compressed, uint32_t size) {
    uint8_t *data = malloc(size);
    z_stream stream = {
        .next_in = compressed.data, .avail_in = compressed.length, .next_out = data, .avail_out = size};
    bool is_whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (is_whole)
        return (Bytes){data, (uint32_t)stream.total_out};
    free(data);
    return (Bytes){0};
}

/* NULL if the entry has no whole one. */
static const ExtraBlock *find_long_fields(const CentralHeader *header) {
    for (size_t offset = 0; fits(offset, sizeof(ExtraBlock), header->extra_length);) {
        const ExtraBlock *block = (const ExtraBlock *)(header->name + header->name_length + offset);
        offset += sizeof *block + block->size;
        if (block->tag == LONG_FIELDS_TAG && offset <= header->extra_length)
            return block;
    }
    return NULL;
}

/* A field with all its bits set has its value in the ZIP64 block. */
static void read_long_fields(const CentralHeader *header, uint64_t fields[LONG_FIELD_COUNT]) {
    fields[FIELD_SIZE] = header->size;
    fields[FIELD_COMPRESSED_SIZE] = header->compressed_size;
    fields[FIELD_LOCAL_OFFSET] = header->local_offset;
    const ExtraBlock *block = find_long_fields(header);
    size_t offset = 0;
    for (int i = 0; block && i < LONG_FIELD_COUNT; i++) {
        if (fields[i] == UINT32_MAX && fits(offset, sizeof *fields, block->size)) {
            memcpy(&fields[i], block->data + offset, sizeof *fields);
            offset += sizeof *fields;
        }
    }
}

Bytes zip_archive_read(ZipArchive *archive, const char *name) {
    const CentralHeader *header = shget(archive->entries, name);
    if (!header)
        return (Bytes){0};
    uint64_t fields[LONG_FIELD_COUNT];
    read_long_fields(header, fields);
    uint64_t offset = fields[FIELD_LOCAL_OFFSET], stored_size = fields[FIELD_COMPRESSED_SIZE];
    if (fields[FIELD_SIZE] > INT32_MAX || stored_size > INT32_MAX ||
        !fits(offset, sizeof(LocalHeader), archive->size))
        return (Bytes){0};
    const LocalHeader *local = (const LocalHeader *)(archive->start + offset);
    offset += sizeof *local + local->name_length + local->extra_length;
    if (local->signature != LOCAL_SIGNATURE || !fits(offset, stored_size, archive->size))
        return (Bytes){0};
    Bytes stored = {archive->start + offset, (uint32_t)stored_size};
    return header->method == METHOD_STORED ? stored : inflate_entry(stored, (uint32_t)fields[FIELD_SIZE]);
}
