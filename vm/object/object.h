/* The layout of objects, and access to their fields.
 * Objects are aligned to 16 bytes. Stacks are scanned conservatively, so a C local keeps its object alive and
 * in place; a pointer in a global or in malloc'ed memory does neither (see object_pin, vm/heap/handles.h). */
#pragma once

#include "vm/heap/cards.h"
#include "vm/object/value.h"

#include <stdatomic.h>

typedef struct Class Class;

struct Object {
    /* The address of the Class plus one. It is odd, which a free cell's link never is. */
    uint32_t class_word;
    _Atomic uint32_t lock_word; /* See vm/thread/monitor.h. Its top bit is OBJECT_IS_PINNED. */
};

/* Set in each object that will never move: those that have survived a collection, and a few young ones. */
enum { OBJECT_PIN_SHIFT = 31 };
#define OBJECT_IS_PINNED (1u << OBJECT_PIN_SHIFT)

typedef struct Array {
    Object object;
    int32_t length;
    _Alignas(16) uint8_t data[];
} Array;

static inline Class *class_of_word(uint32_t class_word) {
    return (Class *)(uintptr_t)(class_word - 1);
}

static inline Class *object_class(const Object *object) {
    return class_of_word(object->class_word);
}

static inline bool object_is_pinned(const Object *object) {
    return atomic_load_explicit(&object->lock_word, memory_order_relaxed) & OBJECT_IS_PINNED;
}

/* For whatever keeps an object's address beyond the stack and the heap. It does not keep the object alive. */
static inline void object_pin(const Object *object) {
    if (object && !object_is_pinned(object))
        atomic_fetch_or_explicit(&((Object *)object)->lock_word, OBJECT_IS_PINNED, memory_order_relaxed);
}

static inline uint32_t class_word_of(const Class *class) {
    return (uint32_t)(uintptr_t)class + 1;
}

/* Compiled code computes the same function. Never negative, and 0 only for null. */
#define IDENTITY_HASH_MULTIPLIER 0x9e3779b97f4a7c15u
static inline int32_t object_identity_hash(const Object *object) {
    object_pin(object);
    uint32_t hash = (uint32_t)(ref_encode(object) * IDENTITY_HASH_MULTIPLIER >> 33);
    return (int32_t)(hash ? hash : object != NULL);
}

static inline Object *ref_load(const Ref *slot) {
    return ref_decode(__atomic_load_n(slot, __ATOMIC_RELAXED));
}

/* The caller sees to the card. */
static inline void ref_store_unmarked(Ref *slot, Ref value) {
    __atomic_store_n(slot, value, __ATOMIC_RELEASE);
}

static inline void ref_store(Ref *slot, const void *value) {
    ref_store_unmarked(slot, ref_encode(value));
    card_mark(slot);
}

/* A primitive field, as something to read or assign: FIELD_AT(int32_t, thread, offset) = 1. */
#define FIELD_AT(Type, object, offset) (*(Type *)((char *)(object) + (offset)))

static inline Object *field_load(const Object *object, size_t offset) {
    return ref_load(&FIELD_AT(Ref, object, offset));
}

static inline void field_store(Object *object, size_t offset, const void *value) {
    ref_store(&FIELD_AT(Ref, object, offset), value);
}

static inline Object *element_load(const Array *array, int32_t index) {
    return ref_load((const Ref *)array->data + index);
}

/* Checks neither the index nor the value's type. */
static inline void element_store(Array *array, int32_t index, const void *value) {
    ref_store((Ref *)array->data + index, value);
}

/* Loads and stores of any type; where it is a constant, only its case is left. Neither is ever torn.
 * A store narrows the value and has the barrier. */
static inline __attribute__((always_inline)) Value value_load(const void *address, JavaType type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return int_value(__atomic_load_n((const int8_t *)address, __ATOMIC_RELAXED));
    case TYPE_CHAR: return int_value(__atomic_load_n((const uint16_t *)address, __ATOMIC_RELAXED));
    case TYPE_SHORT: return int_value(__atomic_load_n((const int16_t *)address, __ATOMIC_RELAXED));
    case TYPE_LONG:
    case TYPE_DOUBLE: return long_value(__atomic_load_n((const int64_t *)address, __ATOMIC_RELAXED));
    default: return int_value(__atomic_load_n((const int32_t *)address, __ATOMIC_RELAXED));
    }
}

static inline __attribute__((always_inline)) void value_store(void *address, JavaType type, Value value) {
    switch (type) {
    case TYPE_BOOLEAN: __atomic_store_n((int8_t *)address, value.i & 1, __ATOMIC_RELAXED); break;
    case TYPE_BYTE: __atomic_store_n((int8_t *)address, (int8_t)value.i, __ATOMIC_RELAXED); break;
    case TYPE_CHAR:
    case TYPE_SHORT: __atomic_store_n((int16_t *)address, (int16_t)value.i, __ATOMIC_RELAXED); break;
    case TYPE_LONG:
    case TYPE_DOUBLE: __atomic_store_n((int64_t *)address, value.j, __ATOMIC_RELAXED); break;
    case TYPE_REFERENCE: ref_store(address, (void *)((uintptr_t)value.ref << REF_SHIFT)); break;
    default: __atomic_store_n((int32_t *)address, value.i, __ATOMIC_RELAXED);
    }
}

/* As value_store, but a young holder's card stays clean, which spares the old objects that share it a scan.
 */
static inline __attribute__((always_inline)) void value_store_in(const Object *holder, void *address,
                                                                 JavaType type, Value value) {
    if (type == TYPE_REFERENCE && !object_is_pinned(holder))
        ref_store_unmarked(address, value.ref);
    else
        value_store(address, type, value);
}
