/* The layout of VM structures, as machine code needs it. */
#pragma once

#include "vm/code/downcall_stub.h"
#include "vm/link/member.h"
#include "vm/thread/lock_word.h"
#include "vm/thread/thread.h"

enum {
    OBJECT_CLASS_WORD = offsetof(Object, class_word),
    OBJECT_LOCK_WORD = offsetof(Object, lock_word),
    ARRAY_LENGTH = offsetof(Array, length),
    ARRAY_DATA = offsetof(Array, data),
    VECTOR_PAYLOAD =
        sizeof(Object), /* The array of lanes, which is the one field of the Vector API's objects. */

    /* Counted from a class word, which is one more than the class's address. */
    CLASS_SHAPE = (int)offsetof(Class, shape) - 1,
    CLASS_STATE = (int)offsetof(Class, state) - 1,
    CLASS_ACCESS = (int)offsetof(Class, access) - 1,
    CLASS_HAS_FINALIZER = (int)offsetof(Class, has_finalizer) - 1,
    CLASS_MIRROR = (int)offsetof(Class, mirror) - 1,
    CLASS_ELEMENT_CLASS = (int)offsetof(Class, element_class) - 1,
    CLASS_DEPTH = (int)offsetof(Class, depth) - 1,
    CLASS_DISPLAY = (int)offsetof(Class, display) - 1,
    CLASS_VTABLE = (int)offsetof(Class, vtable) - 1,
    CLASS_INTERFACE_MULTIPLIER = (int)offsetof(Class, interface_multiplier) - 1,
    CLASS_INTERFACE_SHIFT = (int)offsetof(Class, interface_shift) - 1,
    CLASS_INTERFACE_SLOTS = (int)offsetof(Class, interface_slots) - 1,

    SLOT_INTERFACE_WORD = offsetof(InterfaceSlot, interface_word),
    SLOT_METHODS = offsetof(InterfaceSlot, methods),
    SLOT_SIZE = sizeof(InterfaceSlot),

    CARD_BYTES = sizeof(Card),

    METHOD_ENTRY_SLOT = offsetof(Method, entry),

    THREAD_STACK_LIMIT = offsetof(Thread, stack_limit),
    THREAD_CARRIER = offsetof(Thread, carrier),
    THREAD_EXCEPTION = offsetof(Thread, exception),
    THREAD_OBJECT = offsetof(Thread, object),
    THREAD_CURRENT = offsetof(Thread, current),
    THREAD_SCOPED_VALUE_CACHE = offsetof(Thread, scoped_value_cache),
    THREAD_NESTED_LOCK = offsetof(Thread, nested_lock),
    THREAD_RESERVATION = offsetof(Thread, reservation),
    THREAD_THIN_LOCK_WORD = offsetof(Thread, thin_lock_word),

    CARRIER_FREE_LISTS = offsetof(Carrier, free_lists),
    FREE_LISTS_PER_KIND = COUNT_OF(((FreeLists *)NULL)->by_size[0]),
    FREE_LIST_SIZE = sizeof(FreeList),
    FREE_LIST_TO_NEXT_BLOCK = offsetof(FreeList, to_next_block),
};
