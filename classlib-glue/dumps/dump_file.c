#include "classlib-glue/dumps/dump_file.h"

#include "vm/support/fatal.h"
#include "vm/thread/processors.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MAX_COMPRESSORS = 16,
    PACKED_ROOM = DUMP_BLOCK_SIZE + DUMP_BLOCK_SIZE / 8, /* More than deflate can need. */
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    ZLIB_MEMORY_LEVEL = 8,
};

typedef struct Block {
    uint8_t plain[DUMP_BLOCK_SIZE], packed[PACKED_ROOM];
    size_t size; /* Of what awaits writing, be it plain or packed. 0 if zlib has failed. */
    int gzip_level;
    bool is_submitted, has_compressor;
    pthread_t compressor;
} Block;

struct DumpFile {
    FILE *stream;
    char *made_path; /* NULL if it was there before. */
    int error;
    int64_t size;
    size_t block_count, next;
    Block blocks[]; /* A ring. Each is written just before it is filled again. */
};

static int open_output(const char *path, bool may_overwrite, bool *is_made) {
    struct stat status;
    bool replaces = may_overwrite && lstat(path, &status) == 0;
    *is_made = !(replaces && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)));
    if (replaces && S_ISREG(status.st_mode) && unlink(path) != 0)
        return -1;
    return open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | (*is_made ? O_CREAT | O_EXCL : 0),
                S_IRUSR | S_IWUSR);
}

DumpFile *dump_file_create(const char *path, bool may_overwrite, int gzip_level) {
    bool is_made;
    int descriptor = open_output(path, may_overwrite, &is_made);
    if (descriptor < 0)
        return NULL;
    size_t block_count = gzip_level ? 1 + (size_t)MIN(processor_count(), MAX_COMPRESSORS) : 1;
    DumpFile *file = checked_calloc(1, sizeof(DumpFile) + block_count * sizeof(Block));
    file->stream = fdopen(descriptor, "w");
    if (!file->stream)
        fatal("out of native memory for a heap dump");
    setvbuf(file->stream, NULL, _IONBF, 0);
    file->made_path = is_made ? strdup(path) : NULL;
    file->block_count = block_count;
    for (size_t i = 0; i < block_count; i++)
        file->blocks[i].gzip_level = gzip_level;
    return file;
}

static void *compress_block(void *context) {
    Block *block = context;
    char comment[32];
    snprintf(comment, sizeof comment, "HPROF BLOCKSIZE=%d", DUMP_BLOCK_SIZE);
    gz_header header = {.comment = (Bytef *)comment};
    z_stream stream = {.next_in = block->plain,
                       .avail_in = (uInt)block->size,
                       .next_out = block->packed,
                       .avail_out = PACKED_ROOM};
    bool is_packed = deflateInit2(&stream, block->gzip_level, Z_DEFLATED, GZIP_WINDOW_BITS, ZLIB_MEMORY_LEVEL,
                                  Z_DEFAULT_STRATEGY) == Z_OK &&
                     deflateSetHeader(&stream, &header) == Z_OK && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    block->size = is_packed ? stream.total_out : 0;
    deflateEnd(&stream);
    return NULL;
}

/* Moves on in the ring, and writes what that block still holds. */
static void free_next_block(DumpFile *file) {
    file->next = (file->next + 1) % file->block_count;
    Block *block = &file->blocks[file->next];
    if (block->has_compressor)
        pthread_join(block->compressor, NULL);
    if (block->is_submitted && !file->error) {
        if (block->size == 0)
            file->error = ENOMEM;
        else if (fwrite(block->gzip_level ? block->packed : block->plain, block->size, 1, file->stream) != 1)
            file->error = errno;
        file->size += (int64_t)block->size;
    }
    block->is_submitted = block->has_compressor = false;
}

uint8_t *dump_file_block(DumpFile *file) {
    return file->blocks[file->next].plain;
}

bool dump_file_submit(DumpFile *file, size_t size) {
    Block *block = &file->blocks[file->next];
    if (size == 0 || file->error)
        return !file->error;
    block->size = size;
    block->is_submitted = true;
    if (block->gzip_level) {
        block->has_compressor = pthread_create(&block->compressor, NULL, compress_block, block) == 0;
        if (!block->has_compressor)
            compress_block(block);
    }
    free_next_block(file);
    return !file->error;
}

int64_t dump_file_finish(DumpFile *file) {
    for (size_t i = 0; i < file->block_count; i++)
        free_next_block(file);
    if (fclose(file->stream) != 0 && !file->error)
        file->error = errno;
    if (file->error && file->made_path)
        unlink(file->made_path);
    int error = file->error;
    int64_t size = error ? -1 : file->size;
    free(file->made_path);
    free(file);
    errno = error;
    return size;
}
