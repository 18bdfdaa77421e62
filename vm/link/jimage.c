/* An image is a header, a perfect hash table of resource paths, their locations, the strings that those
 * name, and the resources. Any path hashes to some location, so the one found must be compared with it. */
#include "vm/link/jimage.h"

#include "vm/support/fatal.h"
#include "vm/support/mapped_file.h"

#include <errno.h>
#include <string.h>

#define IMAGE_MAGIC 0xcafedadau
#define HASH_MULTIPLIER 0x01000193u
enum { IMAGE_VERSION = 1 << 16 };

typedef struct ImageHeader {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} ImageHeader;

/* The path of a resource is /MODULE/PARENT/BASE.EXTENSION, each part an offset into the strings. */
enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_SIZE, SIZE, LOCATION_PART_COUNT };

typedef struct Location {
    uint64_t parts[LOCATION_PART_COUNT];
} Location;

static const char *read_index(Jimage *image, const uint8_t *start, size_t size) {
    const ImageHeader *header = (const ImageHeader *)start;
    if (size < sizeof *header || header->magic != IMAGE_MAGIC)
        return "it is not an image of modules";
    if (header->version != IMAGE_VERSION)
        return "the version of its format is not 1.0";
    size_t tables_size = 2 * sizeof(uint32_t) * header->table_length;
    size_t index_size = sizeof *header + tables_size + header->locations_size + header->strings_size;
    if (header->table_length == 0 || index_size > size)
        return "its index is damaged";
    image->start = start;
    image->table_length = header->table_length;
    image->redirects = (const int32_t *)(header + 1);
    image->location_offsets = (const uint32_t *)(header + 1) + header->table_length;
    image->locations = (Bytes){start + sizeof *header + tables_size, header->locations_size};
    image->strings = (Bytes){image->locations.data + header->locations_size, header->strings_size};
    image->resources = start + index_size;
    image->resources_size = size - index_size;
    return NULL;
}

const char *jimage_open(Jimage *image, const char *path) {
    size_t size;
    const uint8_t *start = map_file_at(BOOT_IMAGE_ADDRESS, path, &size);
    return start ? read_index(image, start, size) : strerror(errno);
}

static uint32_t hash_text(uint32_t hash, const char *text) {
    for (; *text; text++)
        hash = hash * HASH_MULTIPLIER ^ (uint8_t)*text;
    return hash;
}

static uint32_t hash_to_index(const Jimage *image, uint32_t hash, const Symbol *module,
                              const Symbol *class_name) {
    const char *pieces[] = {"/", module->text, "/", class_name->text, ".class"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        hash = hash_text(hash, pieces[i]);
    return (hash & INT32_MAX) % image->table_length;
}

/* Each part is a byte that holds its kind and size, then its value with the high byte first. */
static Location location_at(const Jimage *image, size_t offset) {
    Location location = {0};
    while (offset < image->locations.length) {
        unsigned kind = image->locations.data[offset] >> 3, size = (image->locations.data[offset] & 7) + 1;
        offset++;
        if (kind == END || kind >= LOCATION_PART_COUNT || size > image->locations.length - offset)
            break;
        for (; size > 0; size--)
            location.parts[kind] = location.parts[kind] << 8 | image->locations.data[offset++];
    }
    return location;
}

static bool string_is(const Jimage *image, uint64_t offset, const char *text, size_t length) {
    return offset < image->strings.length && length < image->strings.length - offset &&
           memcmp(image->strings.data + offset, text, length) == 0 &&
           image->strings.data[offset + length] == 0;
}

static bool location_names(const Jimage *image, const Location *location, const Symbol *module,
                           const Symbol *class_name) {
    const char *slash = strrchr(class_name->text, '/');
    const char *base = slash ? slash + 1 : class_name->text;
    return string_is(image, location->parts[BASE], base, strlen(base)) &&
           string_is(image, location->parts[PARENT], class_name->text,
                     slash ? slash - class_name->text : 0) &&
           string_is(image, location->parts[MODULE], module->text, module->length) &&
           string_is(image, location->parts[EXTENSION], "class", strlen("class"));
}

Bytes jimage_find_class(const Jimage *image, const Symbol *module, const Symbol *class_name) {
    /* A redirect is the complement of the index, or the seed for a second hash that gives it. */
    int32_t redirect = image->redirects[hash_to_index(image, HASH_MULTIPLIER, module, class_name)];
    uint32_t index = redirect < 0 ? ~(uint32_t)redirect : hash_to_index(image, redirect, module, class_name);
    if (redirect == 0 || index >= image->table_length)
        return (Bytes){0};
    Location location = location_at(image, image->location_offsets[index]);
    if (!location_names(image, &location, module, class_name))
        return (Bytes){0};

    uint64_t offset = location.parts[OFFSET], size = location.parts[SIZE];
    if (location.parts[COMPRESSED_SIZE] != 0)
        fatal_at_start("%s is compressed in lib/modules (jlink --compress), which Lungo does not read",
                       class_name->text);
    if (offset > image->resources_size || size > image->resources_size - offset)
        fatal_at_start("lib/modules is damaged: %s lies beyond its end", class_name->text);
    return (Bytes){image->resources + offset, (uint32_t)size};
}
