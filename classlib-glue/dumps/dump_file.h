/* The file of a heap dump, which is written in blocks and never sought in, so it may be a pipe.
 * If it is compressed, each block is a gzip member of its own. Several threads can then compress at once, and
 * a reader that is told the blocks' size can seek. */
#pragma once

#include "vm/support/basics.h"

enum { DUMP_BLOCK_SIZE = 1 << 20 };

typedef struct DumpFile DumpFile;

/* Makes a file that only its owner can read. `may_overwrite` replaces a regular file, and writes to a pipe or
 * a device, but never follows a link. Level 0 is no compression. Returns NULL with errno set if it fails. */
DumpFile *dump_file_create(const char *path, bool may_overwrite, int gzip_level);

/* The block to fill next. */
uint8_t *dump_file_block(DumpFile *file);

/* Takes that much of the block. Returns false once a write has failed. */
bool dump_file_submit(DumpFile *file, size_t size);

/* Returns the file's size. If a write has failed it removes the file, and returns -1 with errno set. */
int64_t dump_file_finish(DumpFile *file);
