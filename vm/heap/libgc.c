/* The only file that calls libgc. It does so under one lock, since libgc's own locking stays off in a
 * process where it knows no thread. */
#include "vm/heap/libgc.h"

#include "vm/heap/address_space.h"
#include "vm/support/clock.h"
#include "vm/support/fatal.h"
#include "vm/support/flags.h"
#include "vm/support/imports.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_mark.h>

#include <dlfcn.h>
#include <elf.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

extern char GC_arrays[]; /* libgc's globals. The buckets of the block index are the last of them. */

BlockIndex **block_indexes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int large_kind;
static _Atomic uintptr_t used_end;
static size_t taken_bytes;
static _Atomic size_t committed_bytes;
static int64_t locked_at, locked_nanoseconds;
static void (*mark_live)(void);
static void *spare_block;

static void take_lock(void) {
    pthread_mutex_lock(&lock);
    if (UNLIKELY(flags.time_heap_lock))
        locked_at = monotonic_nanoseconds();
}

static void drop_lock(void) {
    if (UNLIKELY(flags.time_heap_lock))
        locked_nanoseconds += monotonic_nanoseconds() - locked_at;
    pthread_mutex_unlock(&lock);
}

/* libgc has no call to say where its heap goes. It maps only fresh, anonymous memory. */
static void *map_in_reservation(void *hint, size_t size, int protection, int flags, int file, off_t offset) {
    return address_space_take(size) ?: MAP_FAILED;
}

/* The GC_* variables of the real environment are meant for other programs. libgc itself marks nothing,
 * so it needs no marker threads. */
static char *read_setting(const char *name) {
    return strcmp(name, "GC_NPROCS") == 0 ? "1" : NULL;
}

static int leave_signal_alone(int signal, const struct sigaction *action, struct sigaction *old) {
    return 0;
}

static _Noreturn void refuse_library(const char *difference) {
    unsigned version = GC_get_version();
    fatal_at_start("Lungo needs a default build of libgc 8.2, but in this libgc %u.%u.%u %s", version >> 16,
                   version >> 8 & 0xff, version & 0xff, difference);
}

static void redirect_imports(void) {
    if (!import_redirect(GC_arrays, "mmap", map_in_reservation) ||
        !import_redirect(GC_arrays, "getenv", read_setting) ||
        !import_redirect(GC_arrays, "sigaction", leave_signal_alone))
        refuse_library("the imports cannot be redirected");
}

static void find_block_indexes(void) {
    Dl_info info;
    const Elf64_Sym *symbol = NULL;
    if (GC_get_version() >> 8 != 0x0802 || !dladdr1(GC_arrays, &info, (void **)&symbol, RTLD_DL_SYMENT) ||
        !symbol)
        refuse_library("the block index cannot be found");
    block_indexes = (BlockIndex **)(GC_arrays + symbol->st_size) - INDEX_BUCKETS;
}

static void check_block_layout(void *object) {
    BlockHeader *header = block_header_if_used(object);
    bool matches = header && header->kind == large_kind && header->cell_size == GC_size(object) &&
                   header->start == object;
    GC_set_mark_bit(object);
    matches = matches && *cell_mark(header, object) == 1 && header->mark_count == 1;
    GC_clear_mark_bit(object);
    if (!matches)
        refuse_library("the block headers are laid out differently");
}

/* libgc scans its own frames, where a stale word could revive a dead cell. So no address is plausible to it
 * while it marks, and the real marking is done when it has finished. */
static void on_collection_event(GC_EventType event) {
    static void *least_heap_address;
    if (event == GC_EVENT_MARK_START) {
        least_heap_address = GC_least_plausible_heap_addr;
        GC_least_plausible_heap_addr = GC_greatest_plausible_heap_addr;
    } else if (event == GC_EVENT_MARK_END) {
        GC_least_plausible_heap_addr = least_heap_address;
        GC_set_mark_bit(spare_block);
        mark_live();
    }
}

void libgc_start(size_t limit) {
    if (GC_is_init_called())
        fatal_at_start("This process already uses libgc, which Lungo needs for itself");
    used_end = heap_start;
    redirect_imports();
    find_block_indexes();

    GC_set_all_interior_pointers(false);
    GC_set_no_dls(true);
    GC_set_dont_precollect(true);
    GC_set_handle_fork(false);
    GC_init();
    GC_disable();
    GC_unregister_my_thread();
    GC_clear_roots();
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_on_collection_event(on_collection_event);
    GC_set_push_other_roots(NULL);

    /* One section, so that free blocks can merge into a run of any size. Untouched, it costs nothing. */
    if (!GC_expand_hp(limit - GC_get_heap_size()))
        refuse_library("the heap does not fit its reservation");
    GC_set_max_heap_size(limit);
    /* libgc does not clear this kind, so pages that were never used stay untouched. Nor does it keep lists of
     * partly used blocks for a kind of which it has only ever been asked for large objects. */
    static void *free_lists[MAX_CELL_SIZE / GRANULE_SIZE + 1];
    large_kind = (int)GC_new_kind(free_lists, SCANNED_DESCRIPTOR, false, false);
    check_block_layout(spare_block = libgc_take_large(BLOCK_SIZE));
}

/* Also says where the memory that was never used began. */
static char *take(size_t size, uintptr_t *fresh) {
    take_lock();
    *fresh = used_end;
    char *start = GC_generic_malloc_ignore_off_page(size, large_kind);
    if (start) {
        used_end = MAX(*fresh, (uintptr_t)start + size);
        taken_bytes += size;
        committed_bytes = MAX(committed_bytes, taken_bytes);
    }
    drop_lock();
    return start;
}

BlockHeader *libgc_take_block(void) {
    uintptr_t fresh;
    char *start = take(BLOCK_SIZE, &fresh);
    return start ? block_header(start) : NULL;
}

void *libgc_take_large(size_t size) {
    uintptr_t fresh;
    char *start = take(size, &fresh);
    if (start && (uintptr_t)start < fresh)
        memset(start, 0, MIN(fresh - (uintptr_t)start, size));
    return start;
}

/* To libgc a block of cells becomes again the large object that it handed out. */
void libgc_free(BlockHeader *header) {
    header->cell_size = MAX(header->cell_size, BLOCK_SIZE);
    take_lock();
    taken_bytes -= header->cell_size;
    GC_free(header->start);
    drop_lock();
}

/* A collection that follows a failed allocation looks up the calling thread, and crashes if libgc does not
 * know it. An allocation that succeeds makes libgc forget the failure. */
static void forget_failure(void) {
    GC_free(spare_block);
    spare_block = GC_generic_malloc_ignore_off_page(BLOCK_SIZE, large_kind);
}

void libgc_collect(void (*mark)(void)) {
    pthread_mutex_lock(&lock);
    mark_live = mark;
    forget_failure();
    GC_enable();
    GC_gcollect();
    GC_disable();
    taken_bytes = GC_get_heap_size() - GC_get_free_bytes();
    pthread_mutex_unlock(&lock);
}

/* A run of free blocks has one header, which gives its length. The lock is held for a part at a time,
 * so the header of a run that spans parts is read again for each. */
void libgc_release_free_pages(void) {
    enum { RELEASE_AT_ONCE = 16 << 20 };
    uintptr_t address = heap_start;
    for (uintptr_t from = heap_start; from < used_end; from += RELEASE_AT_ONCE) {
        pthread_mutex_lock(&lock);
        uintptr_t to = MIN(from + RELEASE_AT_ONCE, used_end);
        while (address < to) {
            const BlockHeader *header = block_header((void *)address);
            bool is_free = (uintptr_t)header >= BLOCK_SIZE && header->flags & BLOCK_IS_FREE;
            uintptr_t end = address + (is_free ? header->cell_size : BLOCK_SIZE);
            if (is_free && end > from)
                madvise((void *)MAX(address, from), MIN(end, to) - MAX(address, from), MADV_DONTNEED);
            if (end > to)
                break;
            address = end;
        }
        committed_bytes = taken_bytes;
        pthread_mutex_unlock(&lock);
    }
}

uintptr_t libgc_used_end(void) {
    return used_end;
}

size_t libgc_committed_bytes(void) {
    return committed_bytes;
}

int64_t libgc_locked_nanoseconds(void) {
    return locked_nanoseconds;
}
