#include "classlib-glue/archive/archive_writer.h"

#include "classlib-glue/archive/archive_file.h"
#include "vm/support/containers.h"

#include <pthread.h>

typedef struct StartedWrite {
    ArchiveWrite write;
    pthread_t writer;
    bool has_succeeded;
} StartedWrite;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static StartedWrite **started_writes; /* Growable. */

static void *write_and_release(void *context) {
    StartedWrite *started = context;
    const ArchiveWrite *write = &started->write;
    started->has_succeeded = archive_file_write(write->name, write->bytes, write->size);
    write->release(write->bytes);
    return NULL;
}

void archive_write_start(ArchiveWrite write) {
    StartedWrite *started = checked_calloc(1, sizeof *started);
    started->write = write;
    if (pthread_create(&started->writer, NULL, write_and_release, started) != 0) {
        write.release(write.bytes);
        free(started);
        return;
    }
    pthread_mutex_lock(&lock);
    arrput(started_writes, started);
    pthread_mutex_unlock(&lock);
}

void archive_writes_finish(void) {
    pthread_mutex_lock(&lock);
    for (ptrdiff_t i = 0; i < arrlen(started_writes); i++) {
        StartedWrite *started = started_writes[i];
        const ArchiveWrite *write = &started->write;
        pthread_join(started->writer, NULL);
        if (started->has_succeeded)
            log_info(write->topic, "Wrote the %s to %s: %zu bytes", write->contents, write->name.text,
                     write->size);
        free(started);
    }
    arrfree(started_writes);
    pthread_mutex_unlock(&lock);
}
