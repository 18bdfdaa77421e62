/* All that a file, or a pipe, holds. */
#pragma once

#include "vm/support/basics.h"

typedef struct WholeFile {
    char *bytes; /* With a zero after them. Released with free(). */
    size_t size;
} WholeFile;

/* The bytes are NULL, with errno set, if it cannot be read; EFBIG means more than `limit` of them. */
WholeFile whole_file_read(const char *path, size_t limit);
