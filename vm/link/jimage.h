/* Reading the JDK's image of modules in place, through a mapping that lasts as long as the process. */
#pragma once

#include "vm/classfile/class_file.h"

typedef struct Jimage {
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
