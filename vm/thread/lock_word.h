/* The lock word in an object's header:
 *     0                             free
 *     owner << 8 | extra holds << 1 thin; the owner is the number of a thread's record
 *     address of a Monitor | 1      inflated
 * The top bit is apart from these: see OBJECT_IS_PINNED.
 * Any thread may inflate a thin lock, so even its owner changes the word with compare-and-exchange. */
#pragma once

enum {
    LOCK_INFLATED = 1,
    LOCK_EXTRA_HOLD = 1 << 1,
    LOCK_EXTRA_HOLDS_MASK = 0xfe,
    LOCK_OWNER_SHIFT = 8,
};
