/* Writes finished archives on threads of their own, so that a first run does not wait for the disk. */
#pragma once

#include "vm/support/cache_folder.h"
#include "vm/support/log/log.h"

typedef struct ArchiveWrite {
    CacheFileName name;
    LogTopic topic;
    const char *contents; /* For the log. */
    void *bytes;
    size_t size;
    void (*release)(void *bytes);
} ArchiveWrite;

/* Takes over the bytes. */
void archive_write_start(ArchiveWrite write);

/* At exit: waits for the writes, and logs them. */
void archive_writes_finish(void);
