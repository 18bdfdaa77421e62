/* A log's file. When it is full it becomes NAME.0, NAME.1 and so on in a ring, and a new one is begun.
 * Only a regular file is ever renamed or emptied: a link, a pipe or a device is just written to. */
#pragma once

#include "vm/support/basics.h"

typedef struct Rotation {
    uint64_t file_count; /* Of the older files. With none, the file grows for ever. */
    uint64_t file_size;  /* 0 rotates only at the start, and on request. */
} Rotation;

/* Reads "filecount=N,filesize=N". Returns NULL, or an error that is released with free(). */
MUST_CHECK char *rotation_parse(const char *text, Rotation *rotation);

typedef struct LogFile LogFile;

/* The name may hold %p and %t. A file that is there already is rotated away, or emptied if there are to be no
 * older files. Returns NULL with errno set if it fails. */
LogFile *log_file_open(const char *name, Rotation rotation);
void log_file_close(LogFile *file);

Rotation log_file_rotation(const LogFile *file);

/* A failure of these two is reported on standard error, once until the file works again. */
void log_file_write(LogFile *file, const char *line, size_t length);
void log_file_rotate(LogFile *file);
