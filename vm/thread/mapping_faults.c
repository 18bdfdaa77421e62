/* The handler of SIGBUS moves the file's page aside and maps zeros in its place, so the instruction can
 * finish whatever it is. Each move is atomic, and no address is ever unmapped. Any thread may put all pages
 * back: one that still needs its zeros faults again. */
#include "vm/thread/mapping_faults.h"

#include "vm/object/exception.h"
#include "vm/thread/safepoint.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* One instruction touches at most four pages. */
enum { MAX_MOVED_PAGES = 16 };

typedef struct MovedPage {
    void *home, *aside;
} MovedPage;

/* Its holder touches no mapped file, so the handler may take it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static MovedPage moved_pages[MAX_MOVED_PAGES];
static size_t moved_count, page_size;
static struct sigaction earlier_action;

static void move_back(MovedPage page) {
    mremap(page.aside, page_size, page_size, MREMAP_MAYMOVE | MREMAP_FIXED, page.home);
}

static void move_all_back(void) {
    while (moved_count > 0)
        move_back(moved_pages[--moved_count]);
}

static bool replace_with_zeros(void *home) {
    for (size_t i = 0; i < moved_count; i++)
        if (moved_pages[i].home == home)
            return true;
    if (moved_count == MAX_MOVED_PAGES)
        move_all_back();
    MovedPage page = {home, mremap(home, page_size, page_size, MREMAP_MAYMOVE | MREMAP_DONTUNMAP, NULL)};
    if (page.aside == MAP_FAILED)
        return false;
    moved_pages[moved_count++] = page;
    int kind = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
    return mmap(home, page_size, PROT_READ | PROT_WRITE, kind, -1, 0) != MAP_FAILED;
}

static bool survive(Thread *thread, void *address) {
    int interrupted_errno = errno;
    pthread_mutex_lock(&lock);
    bool is_replaced = replace_with_zeros((void *)((uintptr_t)address & -page_size));
    pthread_mutex_unlock(&lock);
    errno = interrupted_errno;
    atomic_store(&thread->has_faulted, true);
    atomic_store(&thread->stack_limit, POLL_ARMED);
    return is_replaced;
}

/* Any other fault goes to whoever had the signal before, which by default ends the process. */
static void handle_fault(int number, siginfo_t *info, void *context) {
    Thread *thread = thread_current();
    if (info->si_code == BUS_ADRERR && thread && !thread_is_safe(thread) && survive(thread, info->si_addr))
        return;
    if (earlier_action.sa_flags & SA_SIGINFO) {
        earlier_action.sa_sigaction(number, info, context);
    } else {
        sigaction(number, &earlier_action, NULL);
        raise(number);
    }
}

void mapping_faults_start(void) {
    page_size = (size_t)getpagesize();
    struct sigaction action = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, &earlier_action);
}

void mapping_faults_undo(void) {
    pthread_mutex_lock(&lock);
    move_all_back();
    pthread_mutex_unlock(&lock);
}

void throw_mapping_fault(Thread *thread) {
    atomic_store(&thread->has_faulted, false);
    mapping_faults_undo();
    throw_new(thread, EXC_INTERNAL, "a fault occurred in a recent unsafe memory access operation");
}
