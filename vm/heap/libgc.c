/* The only file that calls libgc. It does so under one lock, since libgc's own locking stays off in a
 * process where it knows no thread. */
#include "vm/heap/libgc.h"

#include "vm/heap/address_space.h"
#include "vm/support/fatal.h"
#include "vm/support/imports.h"

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>

#include <dlfcn.h>
#include <elf.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* A marker takes up to six entries from libgc's mark stack at a time. */
enum { MAX_MARKERS = 16, TICKET_COUNT = 6 * MAX_MARKERS };

typedef struct Kind {
    int number;
    void *free_lists[MAX_CELL_SIZE / GRANULE_SIZE + 1]; /* libgc's own, by granules; kept empty. */
} Kind;

extern char GC_arrays[]; /* libgc's globals. The buckets of the block index are the last of them. */

BlockIndex **block_indexes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Kind cell_kinds[CELL_KIND_COUNT], large_kind;
static _Atomic uintptr_t used_end = HEAP_RANGE_START;
static char marker_count_text[8];
static const FullCollection *running;

/* The only roots that libgc sees: spare cells, each of which makes a marker call the mark procedure. */
static void *tickets[TICKET_COUNT];
static void *spare_block;
static void *least_heap_address;

/* libgc has no call to say where its heap goes. It maps only fresh, anonymous memory. */
static void *map_in_reservation(void *hint, size_t size, int protection, int flags, int file, off_t offset) {
    return address_space_take(size) ?: MAP_FAILED;
}

/* The GC_* variables of the real environment are meant for other programs. */
static char *read_setting(const char *name) {
    return strcmp(name, "GC_NPROCS") == 0 ? marker_count_text : NULL;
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

static void check_block_layout(void *cell, const Kind *kind) {
    BlockHeader *header = block_header_if_used(cell);
    bool matches = header && header->kind == kind->number && header->cell_size == GC_size(cell) &&
                   block_cell_at(header, cell) == cell;
    GC_set_mark_bit(cell);
    matches = matches && *cell_mark(header, cell) == 1 && header->mark_count == 1;
    GC_clear_mark_bit(cell);
    if (!matches)
        refuse_library("the block headers are laid out differently");
}

static struct GC_ms_entry *mark_procedure(GC_word *ticket, struct GC_ms_entry *top, struct GC_ms_entry *limit,
                                          GC_word environment) {
    running->mark();
    return top;
}

/* libgc scans its own frames, where a stale word could revive a dead cell. No address is plausible to it
 * from the start of marking until push_tickets, which it calls after that scan. */
static void on_collection_event(GC_EventType event) {
    if (event == GC_EVENT_MARK_START) {
        least_heap_address = GC_least_plausible_heap_addr;
        GC_least_plausible_heap_addr = GC_greatest_plausible_heap_addr;
    } else if (event == GC_EVENT_MARK_END) {
        running->after_marking();
    }
}

static void push_tickets(void) {
    GC_least_plausible_heap_addr = least_heap_address;
    GC_push_all_eager(tickets, tickets + TICKET_COUNT);
    GC_set_mark_bit(spare_block);
}

/* libgc sweeps a kind's blocks only once GC_generic_malloc has been called for it. */
static void make_cell_kind(Kind *kind, GC_word descriptor) {
    kind->number = (int)GC_new_kind(kind->free_lists, descriptor, false, true);
    check_block_layout(GC_generic_malloc(GRANULE_SIZE, kind->number), kind);
    kind->free_lists[1] = NULL;
}

static void make_kinds(void) {
    GC_word procedure = GC_MAKE_PROC(GC_new_proc(mark_procedure), 0);
    make_cell_kind(&cell_kinds[CELL_LEAF], GC_DS_LENGTH);
    make_cell_kind(&cell_kinds[CELL_SCANNED], procedure);
    large_kind.number = (int)GC_new_kind(large_kind.free_lists, procedure, false, false);

    void **cell = libgc_take_cells(CELL_SCANNED, GRANULE_SIZE);
    for (size_t i = 0; i < TICKET_COUNT; i++, cell = *cell)
        tickets[i] = cell;
    spare_block = libgc_take_large(BLOCK_SIZE);
}

void libgc_start(size_t limit, int marker_count) {
    if (GC_is_init_called())
        fatal_at_start("This process already uses libgc, which Lungo needs for itself");
    snprintf(marker_count_text, sizeof marker_count_text, "%d",
             marker_count < MAX_MARKERS ? marker_count : MAX_MARKERS);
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
    GC_set_push_other_roots(push_tickets);

    /* One section, so that free blocks can merge into a run of any size. Untouched, it costs nothing. */
    if (!GC_expand_hp(limit - GC_get_heap_size()))
        refuse_library("the heap does not fit its reservation");
    GC_set_max_heap_size(limit);
    make_kinds();
}

static void note_used_up_to(uintptr_t end) {
    if (end > used_end)
        used_end = end;
}

void *libgc_take_cells(CellKind cell_kind, size_t size) {
    Kind *kind = &cell_kinds[cell_kind];
    void *first;
    pthread_mutex_lock(&lock);
    GC_generic_malloc_many(size, kind->number, &first);
    if (first) {
        /* When it has no block for this size, libgc may return one larger cell and keep that block's rest. */
        const BlockHeader *header = block_header(first);
        void **rest = &kind->free_lists[header->cell_size / GRANULE_SIZE];
        if (*rest) {
            *(void **)first = *rest;
            *rest = NULL;
        }
        note_used_up_to((uintptr_t)header->start + BLOCK_SIZE);
    }
    pthread_mutex_unlock(&lock);
    return first;
}

/* libgc does not clear this kind, so that pages which were never used stay untouched. */
void *libgc_take_large(size_t size) {
    pthread_mutex_lock(&lock);
    uintptr_t fresh = used_end;
    char *start = GC_generic_malloc_ignore_off_page(size, large_kind.number);
    if (start)
        note_used_up_to((uintptr_t)start + size);
    pthread_mutex_unlock(&lock);

    if (start && (uintptr_t)start < fresh) {
        size_t used_before = fresh - (uintptr_t)start;
        memset(start, 0, used_before < size ? used_before : size);
    }
    return start;
}

void libgc_free_large(void *start) {
    pthread_mutex_lock(&lock);
    GC_free(start);
    pthread_mutex_unlock(&lock);
}

/* A collection that follows a failed allocation looks up the calling thread, and crashes if libgc does not
 * know it. An allocation that succeeds makes libgc forget the failure. */
static void forget_failure(void) {
    GC_free(spare_block);
    spare_block = GC_generic_malloc_ignore_off_page(BLOCK_SIZE, large_kind.number);
}

void libgc_collect(const FullCollection *collection) {
    pthread_mutex_lock(&lock);
    running = collection;
    forget_failure();
    if (collection->in_parallel)
        GC_start_mark_threads();
    GC_enable();
    GC_gcollect();
    GC_disable();
    pthread_mutex_unlock(&lock);
}

uintptr_t libgc_used_end(void) {
    return used_end;
}

size_t libgc_mapped_bytes(void) {
    pthread_mutex_lock(&lock);
    size_t bytes = GC_get_heap_size();
    pthread_mutex_unlock(&lock);
    return bytes;
}
