/* The ZIP format, as far as jars use it: stored and deflated entries, in a file of under 4 GB. */
#include "vm/link/zip_archive.h"

#include "vm/support/containers.h"
#include "vm/support/mapped_file.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    LOCAL_SIGNATURE = 0x04034b50,
    CENTRAL_SIGNATURE = 0x02014b50,
    END_SIGNATURE = 0x06054b50,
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

typedef struct ZipEntry {
    char *key; /* Its name. */
    const CentralHeader *value;
} ZipEntry;

struct ZipArchive {
    const uint8_t *start; /* What offsets count from: a script may come before it. */
    size_t size;
    ZipEntry *entries; /* A map. */
};

static const EndRecord *find_end_record(const uint8_t *file, size_t size) {
    for (size_t back = sizeof(EndRecord); back <= size && back <= sizeof(EndRecord) + MAX_COMMENT_SIZE;
         back++) {
        const EndRecord *end = (const EndRecord *)(file + size - back);
        if (end->signature == END_SIGNATURE &&
            (size_t)end->directory_offset + end->directory_size <= size - back)
            return end;
    }
    return NULL;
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
    const EndRecord *end = file ? find_end_record(file, size) : NULL;
    if (!end)
        return NULL;
    ZipArchive *archive = checked_calloc(1, sizeof *archive);
    archive->size = (size_t)end->directory_offset + end->directory_size;
    /* With over 65535 entries, further records lie between the directory and the end record. */
    archive->start = end->entries == UINT16_MAX ? file : (const uint8_t *)end - archive->size;
    index_entries(archive, end->directory_offset);
    return archive;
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

Bytes zip_archive_read(ZipArchive *archive, const char *name) {
    const CentralHeader *header = shget(archive->entries, name);
    if (!header || header->local_offset + sizeof(LocalHeader) > archive->size)
        return (Bytes){0};
    const LocalHeader *local = (const LocalHeader *)(archive->start + header->local_offset);
    size_t offset = header->local_offset + sizeof *local + local->name_length + local->extra_length;
    if (local->signature != LOCAL_SIGNATURE || offset + header->compressed_size > archive->size)
        return (Bytes){0};
    Bytes stored = {archive->start + offset, header->compressed_size};
    return header->method == METHOD_STORED ? stored : inflate_entry(stored, header->size);
}
