#include "compiler/driver/backend_library.h"

#include "vm/support/fault_guard.h"
#include "vm/support/flags.h"

#include <dlfcn.h>
#include <pthread.h>

/* A compile that was abandoned may have left one of LLVM's locks taken, for which another waits for ever. */
enum { SECONDS_TO_STOP = 60 };

static const Backend *backend;
static pthread_rwlock_t in_use = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

/* The library is found beside this one, through its run path. */
static const char *open_and_start(void) {
    static BackendHost host = {runtime_call_address, runtime_call_target, runtime_routine_address,
                               code_region_allocate, code_region_write,   fault_guard_abandon};
    host.card_table = query_card_table();
    host.verifies = flags.verify_ir;
    if (!runtime_calls_place())
        return REGION_IS_FULL;
    void *library = dlopen(BACKEND_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    const Backend *found = library ? dlsym(library, BACKEND_SYMBOL) : NULL;
    const char *failure = found ? found->start(&host) : dlerror();
    backend = failure ? NULL : found;
    return failure;
}

static void load(void) {
    backend_enter();
    const char *failure = open_and_start();
    if (failure)
        fprintf(stderr, "Lungo warning: the compiler is not available, so all code is interpreted: %s\n",
                failure);
    backend_leave();
}

const Backend *backend_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return backend;
}

void backend_enter(void) {
    pthread_rwlock_rdlock(&in_use);
}

void backend_leave(void) {
    pthread_rwlock_unlock(&in_use);
}

void backend_stop(void) {
    static atomic_flag is_stopped = ATOMIC_FLAG_INIT;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += SECONDS_TO_STOP;
    if (!atomic_flag_test_and_set(&is_stopped))
        pthread_rwlock_clockwrlock(&in_use, CLOCK_MONOTONIC, &deadline);
}
