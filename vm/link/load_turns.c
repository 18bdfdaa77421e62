/* The loader's monitor guards its list of turns, and is what threads wait on. */
#include "vm/link/load_turns.h"

#include "vm/classlib_hooks.h"
#include "vm/link/loader_table.h"
#include "vm/object/exception.h"
#include "vm/thread/monitor.h"

static LoadTurn *turn_of_another(const Thread *thread, const Loader *loader, const Symbol *name) {
    for (LoadTurn *turn = loader->turns; turn; turn = turn->next)
        if (turn->name == name && turn->thread != thread)
            return turn;
    return NULL;
}

/* The thread whose turn it is has let go of the lock by waiting, perhaps for this one, so it is woken.
 * Loading cannot be interrupted: an interrupt is kept for later. */
static bool await_turn(Thread *thread, const Loader *loader, const Symbol *name) {
    bool was_interrupted = false;
    for (LoadTurn *other; !thread->exception && (other = turn_of_another(thread, loader, name));) {
        if (!other->is_awaited)
            monitor_notify(thread, loader->object, true);
        other->is_awaited = true;
        if (!monitor_wait(thread, loader->object, 0) && exception_is(thread, EXC_INTERRUPTED))
            was_interrupted = exception_take(thread);
    }
    if (was_interrupted)
        FIELD_AT(uint8_t, thread->object, classlib_layout.thread_interrupted) = true;
    return !thread->exception;
}

bool load_turn_begin(Thread *thread, Loader *loader, const Symbol *name, LoadTurn *turn) {
    if (!loader_needs_lock(loader))
        return true;
    if (!await_turn(thread, loader, name))
        return false;
    *turn = (LoadTurn){.next = loader->turns, .thread = thread, .name = name};
    loader->turns = turn;
    return true;
}

void load_turn_end(Thread *thread, Loader *loader, LoadTurn *turn) {
    LoadTurn **link = &loader->turns;
    while (*link && *link != turn)
        link = &(*link)->next;
    if (!*link)
        return;
    *link = turn->next;
    if (turn->is_awaited)
        monitor_notify(thread, loader->object, true);
}
