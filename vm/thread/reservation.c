#include "vm/thread/reservation.h"

#include "vm/link/class.h"
#include "vm/thread/safepoint.h"

enum { MOST_STOPS_FOR_A_CLASS = 4, MOST_STOPS_BETWEEN_COLLECTIONS = 8 };

static unsigned recent_stops; /* Changes only while the world is stopped. */

static bool are_paused(void) {
    return recent_stops >= MOST_STOPS_BETWEEN_COLLECTIONS;
}

/* Not the low half of any word, if the owner's number is too large. */
static uint32_t unheld_word(const Thread *thread) {
    return thread->thin_lock_word >> LOCK_OWNER_SHIFT << RESERVED_OWNER_SHIFT | LOCK_RESERVED;
}

void reservation_start_thread(Thread *thread) {
    uint32_t word = unheld_word(thread);
    thread->reservation = word < RESERVED_HOLD && !are_paused() ? (uint16_t)word : NO_RESERVATION;
}

static void restart_thread(Thread *thread, void *unused) {
    reservation_start_thread(thread);
}

static void set_recent_stops(unsigned count) {
    bool were_paused = are_paused();
    recent_stops = count;
    if (are_paused() != were_paused)
        threads_for_each(restart_thread, NULL);
}

void reservations_resume(void) {
    set_recent_stops(0);
}

uint32_t reservation_first_word(const Thread *thread, const Object *object) {
    bool may_reserve = thread->reservation != NO_RESERVATION &&
                       object_class(object)->cancelled_reservations < MOST_STOPS_FOR_A_CLASS;
    return may_reserve ? thread->reservation + RESERVED_HOLD : thread->thin_lock_word;
}

static void unreserve(Object *object) {
    uint32_t word = lock_word_load(object);
    if (lock_word_is_reserved(word))
        lock_word_replace(object, word, lock_word_unreserved(word)); /* Fails only if another has done it. */
}

static void cancel_lock_reservation(void *context) {
    Object *object = context;
    if (!lock_word_is_reserved(lock_word_load(object)))
        return;
    unreserve(object);
    Class *class = object_class(object);
    if (class->cancelled_reservations < MOST_STOPS_FOR_A_CLASS)
        class->cancelled_reservations++;
    set_recent_stops(recent_stops + 1);
}

void reservation_cancel(Thread *thread, Object *object) {
    uint32_t word = lock_word_load(object);
    if (!lock_word_is_reserved(word))
        return;
    if (are_paused() || word % RESERVED_HOLD == unheld_word(thread))
        unreserve(object);
    else
        safepoint_run(thread, cancel_lock_reservation, object);
}
