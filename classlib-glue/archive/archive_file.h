/* The files of the two archives, in the cache folder. Each starts with a checksum. */
#pragma once

#include "classlib-glue/archive/recipes.h"
#include "vm/support/cache_folder.h"

typedef uint64_t ArchiveChecksum;

/* Whether this run may read and write archives. */
bool archives_are_allowed(void);

/* The recipe that allows this run's properties, or NULL. */
const Recipe *recipe_of_this_run(void);

/* A digest of the VM's build, the JDK, this run's recipe and key properties, and `contents`. */
CacheFileName archive_file_name(const char *contents);

/* A private mapping, at `address` unless that is NULL. NULL if there is no such file, or it is damaged. */
void *archive_file_map(CacheFileName name, void *address, size_t *size);

/* Fills in the checksum. */
bool archive_file_write(CacheFileName name, void *bytes, size_t size);
