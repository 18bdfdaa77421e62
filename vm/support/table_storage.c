/* Tables grow under locks of their own, so the list that they share has one too. */
#include "vm/support/table_storage.h"

#include "vm/support/containers.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void **outgrown;

static void *allocate(size_t size) {
    return checked_calloc(1, size);
}

static void retire(void *storage, size_t size, bool may_have_readers) {
    pthread_mutex_lock(&lock);
    arrput(outgrown, storage);
    pthread_mutex_unlock(&lock);
}

struct ck_malloc table_storage = {.malloc = allocate, .free = retire};

void table_storage_free_outgrown(void) {
    while (arrlen(outgrown) > 0)
        free(arrpop(outgrown));
}
