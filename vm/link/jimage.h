/* Reading the JDK's image of modules in place, through a mapping that lasts as long as the process. */
#pragma once

#include "vm/classfile/class_file.h"

/* Where the image is mapped if there is room, so that what points into it can be kept between runs. The low
 * halves of its addresses, and of the 16 MB below, are too small to be taken for references. */
#define BOOT_IMAGE_ADDRESS ((const uint8_t *)0x200001000000)

typedef struct Jimage {
    const uint8_t *start;
    uint32_t table_length;
    const int32_t *redirects;
    const uint32_t *location_offsets;
    Bytes locations, strings;
    const uint8_t *resources;
    size_t resources_size;
} Jimage;

/* Returns NULL, or the reason why the file cannot be used. */
MUST_CHECK const char *jimage_open(Jimage *image, const char *path);

/* Absent if the module has no such class. Thread-safe. */
Bytes jimage_find_class(const Jimage *image, const Symbol *module, const Symbol *class_name);
