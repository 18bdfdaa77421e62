/* Closing a shared memory scope (jdk.incubator.foreign). The library has already marked the scope as closing,
 * so no new access starts; one that passed its check before that must finish before the memory goes. */
#include "classlib-glue/builtin.h"
#include "vm/code/frame.h"
#include "vm/thread/safepoint.h"

#include <unistd.h>

enum { CLOSE_ATTEMPTS = 1000, MICROSECONDS_BETWEEN_ATTEMPTS = 100 };

/* An access is a @Scoped method and the few small ones that it calls. */
enum { DEEPEST_ACCESS = 10 };

static void find_access(Thread *thread, void *found) {
    FrameWalk walk = frame_walk(thread);
    for (int depth = 0; depth < DEEPEST_ACCESS && frame_walk_next(&walk); depth++) {
        if (walk.method->info->marks & MARK_SCOPED)
            *(bool *)found = true;
    }
}

static void find_any_access(void *found) {
    stacks_for_each(find_access, found);
}

/* A walk does not show which scope an access uses, so this waits for a moment with no access at all.
 * Under constant access to any scope there may be none: then the library reports that the scope is in use. */
BUILTIN("jdk/internal/misc/ScopedMemoryAccess", "closeScope0",
        "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;"
        "Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z",
        close_scope) {
    for (int attempt = 0; attempt < CLOSE_ATTEMPTS; attempt++) {
        bool found = false;
        safepoint_run(thread, find_any_access, &found);
        if (!found)
            return int_value(true);
        thread_enter_safe(thread);
        usleep(MICROSECONDS_BETWEEN_ATTEMPTS);
        thread_leave_safe(thread);
    }
    return int_value(false);
}
