/* Java's types and values.
 * The whole heap lies below 32 GB, so a reference is its object's address divided by 8: it fits 32 bits,
 * null is 0, and decoding folds into an x86 address. */
#pragma once

#include "vm/support/basics.h"

typedef struct Object Object;
typedef uint32_t Ref;
enum { REF_SHIFT = 3 };

typedef enum __attribute__((packed)) JavaType {
    TYPE_VOID,
    TYPE_BOOLEAN,
    TYPE_BYTE,
    TYPE_CHAR,
    TYPE_SHORT,
    TYPE_INT,
    TYPE_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_REFERENCE,
    TYPE_COUNT,
} JavaType;

/* The base-2 logarithm of the bytes that a field or element of the type takes. */
static inline unsigned type_size_shift(JavaType type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return 0;
    case TYPE_CHAR:
    case TYPE_SHORT: return 1;
    case TYPE_LONG:
    case TYPE_DOUBLE: return 3;
    default: return 2;
    }
}

/* The slots that a value takes among a class file's locals, or on its operand stack. */
static inline unsigned type_slots(JavaType type) {
    return type == TYPE_LONG || type == TYPE_DOUBLE ? 2 : type != TYPE_VOID;
}

static inline bool type_is_floating(JavaType type) {
    return type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

/* The type that a value has in a register: everything narrower than int widens to int. */
static inline JavaType type_widened(JavaType type) {
    return type >= TYPE_BOOLEAN && type <= TYPE_SHORT ? TYPE_INT : type;
}

/* One argument, result or interpreter register; a long or double takes one, like the rest.
 * The upper half of a 32-bit value is unspecified. */
typedef union Value {
    uint64_t bits;
    int32_t i; /* Also boolean, byte, char and short, already extended. */
    int64_t j;
    float f;
    double d;
    Ref ref;
} Value;

/* The empty asm hides the arithmetic, so the optimizer keeps a whole pointer for the collector to find. */
static inline Object *ref_decode(Ref ref) {
    uintptr_t address = (uintptr_t)ref << REF_SHIFT;
    __asm__("" : "+r"(address));
    return (Object *)address;
}

static inline Ref ref_encode(const void *object) {
    return (Ref)((uintptr_t)object >> REF_SHIFT);
}

#define VOID_VALUE ((Value){.bits = 0})

static inline Value int_value(int32_t i) {
    return (Value){.bits = (uint32_t)i};
}

static inline Value long_value(int64_t j) {
    return (Value){.j = j};
}

static inline Value float_value(float f) {
    return int_value((Value){.f = f}.i);
}

static inline Value double_value(double d) {
    return (Value){.d = d};
}

static inline Value object_value(const void *object) {
    return (Value){.bits = ref_encode(object)};
}

/* Leaves nothing behind that a conservative scan could take for a reference. */
static inline Value value_take(Value *place) {
    Value value = *place;
    *(volatile uint64_t *)&place->bits = 0;
    return value;
}

static inline Object *value_object(Value value) {
    return ref_decode(value.ref);
}
