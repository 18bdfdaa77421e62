/* glibc grows the heap of any thread but the first by no more than a request needs, with a system call for
 * each page. So it is grown here in large steps, and the room is then freed. mallopt could do that too, but
 * would stop glibc from adapting its thresholds for the rest of the run. */
#include "vm/support/c_heap.h"

#include "vm/support/containers.h"

#include <sys/mman.h>
#include <unistd.h>

enum { PIECE_SIZE = 120 << 10 }; /* A larger block would get a mapping of its own. */

static void *volatile end_marker;

void c_heap_prepare(size_t size) {
    char **pieces = NULL;
    arrsetcap(pieces, size / PIECE_SIZE);
    for (size_t i = 0; i < size / PIECE_SIZE; i++) {
        char *piece = checked_realloc(NULL, PIECE_SIZE);
        size_t slack = (uintptr_t)piece % (size_t)getpagesize();
        madvise(piece - slack, slack + PIECE_SIZE, MADV_POPULATE_WRITE);
        arrput(pieces, piece);
    }
    /* Free room at a heap's end would go back to the system. */
    end_marker = checked_realloc(checked_realloc(NULL, PIECE_SIZE), 1);
    for (ptrdiff_t i = 0; i < arrlen(pieces); i++)
        free(pieces[i]);
    arrfree(pieces);
}
