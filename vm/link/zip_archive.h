/* Reading the jars on the boot loader's paths. An archive stays open as long as the process. Not thread-safe.
 */
#pragma once

#include "vm/classfile/class_file.h"

typedef struct ZipArchive ZipArchive;

/* NULL if the file cannot be read or is no archive. */
ZipArchive *zip_archive_open(const char *path);

/* The same test, which keeps nothing. */
bool is_zip_archive(const char *path);

/* Absent if the entry is missing or damaged. The bytes are never freed. */
Bytes zip_archive_read(ZipArchive *archive, const char *name);
