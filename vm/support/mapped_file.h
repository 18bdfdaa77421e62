/* A whole file, mapped for reading for as long as the process lasts. */
#pragma once

#include "vm/support/basics.h"

/* Returns NULL with errno set if the file cannot be mapped, as an empty one or a folder cannot. */
const uint8_t *map_file(const char *path, size_t *size);

/* The same, at `address` if that is free. */
const uint8_t *map_file_at(const void *address, const char *path, size_t *size);
