/* The handler of SIGBUS moves the file's page aside and maps zeros in its place, so the instruction can
 * finish whatever it is. Each move is atomic, and no address is ever unmapped. Any thread may put all pages
 * back: one that still needs its zeros faults again. */
#include "vm/thread/mapping_faults.h"

#include "vm/object/exception.h"
#include "vm/support/jdk_release.h"
#include "vm/thread/safepoint.h"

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

bool mapping_fault_survive(int number, const siginfo_t *info) {
    Thread *thread = thread_current();
    if (number != SIGBUS || info->si_code != BUS_ADRERR || !thread || thread_is_safe(thread))
        return false;
    pthread_mutex_lock(&lock);
    page_size = (size_t)getpagesize();
    bool is_replaced = replace_with_zeros((void *)((uintptr_t)info->si_addr & -page_size));
    pthread_mutex_unlock(&lock);
    atomic_store(&thread->has_faulted, true);
    atomic_store(&thread->stack_limit, POLL_ARMED);
    return is_replaced;
}

void mapping_faults_undo(void) {
    pthread_mutex_lock(&lock);
    move_all_back();
    pthread_mutex_unlock(&lock);
}

void throw_mapping_fault(Thread *thread) {
    atomic_store(&thread->has_faulted, false);
    mapping_faults_undo();
    throw_new(thread, EXC_INTERNAL, "a fault occurred in %s unsafe memory access operation",
              jdk_release >= 21 ? "an" : "a recent");
}
