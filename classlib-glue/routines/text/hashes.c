/* The hash codes of strings and arrays: each item is added to 31 times the hash so far. */
#include "classlib-glue/routines/lanes.h"
#include "classlib-glue/routines/text/classes.h"

#include <classfile_constants.h>

enum { FACTOR = 31, LANES = 32, STEP = 4 };

typedef VECTOR_OF(uint32_t, LANES) Lanes;

static const uint32_t zeros_then_ones[2 * LANES] = {[LANES... 2 * LANES - 1] = UINT32_MAX};

/* The powers of FACTOR, down to 1. */
static uint32_t powers_falling[2 * LANES];

static inline uint32_t factor_to_the(unsigned exponent) {
    uint32_t power = 1;
    while (exponent-- > 0)
        power *= FACTOR;
    return power;
}

__attribute__((constructor)) static void fill_powers(void) {
    uint32_t power = 1;
    for (size_t i = COUNT_OF(powers_falling); i-- > 0; power *= FACTOR)
        powers_falling[i] = power;
}

/* Each lane hashes every 32nd item, so the lanes do not wait for each other. The rest are the last lanes of
 * one more load, which needs no branch. Fewer items go in steps, whose sums do not wait for the hash. */
#define DEFINE_HASH(name, Item)                                                                     \
    static FOR_EACH_PROCESSOR uint32_t name##_in_lanes(const Item *items, uint32_t count, uint32_t hash) { \
        const Item *last = items + count - LANES; \
        Lanes lanes = {0}; \
        lanes[LANES - 1] = hash; \
        for (; items <= last; items += LANES) \
            lanes = lanes * factor_to_the(LANES) + LOAD_LANES(uint32_t, LANES, items); \
        uint32_t rest = count % LANES; \
        Lanes tail = LOAD_LANES(uint32_t, LANES, last) & LOAD_LANES(uint32_t, LANES, zeros_then_ones + rest); \
        return __builtin_reduce_add(lanes * LOAD_LANES(uint32_t, LANES, powers_falling + LANES - rest) + \
                                    tail * LOAD_LANES(uint32_t, LANES, powers_falling + LANES)); \
    } \
    static int64_t name(Ref array, int32_t from, int32_t count, uint32_t hash) { \
        const Item *items = array_span(array, from, count, __builtin_ctz(sizeof(Item))); \
        if (!items) \
            return ROUTINE_DECLINES; \
        if (count >= LANES) \
            return (int32_t)name##_in_lanes(items, (uint32_t)count, hash); \
        int32_t at = 0; \
        for (; at <= count - STEP; at += STEP) { \
            uint32_t sum = 0; \
            for (int32_t i = 0; i < STEP; i++) \
                sum += (uint32_t)items[at + i] * factor_to_the(STEP - 1 - i); \
            hash = hash * factor_to_the(STEP) + sum; \
        } \
        for (; at < count; at++) \
            hash = hash * FACTOR + (uint32_t)items[at]; \
        return (int32_t)hash; \
    }

DEFINE_HASH(hash_latin1, uint8_t)
DEFINE_HASH(hash_chars, uint16_t)
DEFINE_HASH(hash_bytes, int8_t)
DEFINE_HASH(hash_shorts, int16_t)
DEFINE_HASH(hash_ints, int32_t)

ROUTINE(ROUTINE_READS, LATIN1, "hashCode", "([B)I", hash_narrow_string, Ref text) {
    return hash_latin1(text, 0, length_of(text), 0);
}

ROUTINE(ROUTINE_READS, UTF16, "hashCode", "([B)I", hash_wide_string, Ref text) {
    return hash_chars(text, 0, COUNT_IN(uint16_t, text), 0);
}

/* The type of the items need not be the array's, and boolean stands for unsigned bytes. */
ROUTINE(ROUTINE_READS, "jdk/internal/util/ArraysSupport", "vectorizedHashCode", "(Ljava/lang/Object;IIII)I",
        hash_array, Ref array, int32_t from, int32_t count, uint32_t hash, int32_t type) {
    switch (type) {
    case JVM_T_BOOLEAN: return hash_latin1(array, from, count, hash);
    case JVM_T_CHAR: return hash_chars(array, from, count, hash);
    case JVM_T_BYTE: return hash_bytes(array, from, count, hash);
    case JVM_T_SHORT: return hash_shorts(array, from, count, hash);
    case JVM_T_INT: return hash_ints(array, from, count, hash);
    default: return ROUTINE_DECLINES;
    }
}
