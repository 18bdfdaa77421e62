/* Poly1305 (RFC 8439): each block is added to a sum, which is then multiplied by the key modulo 2^130 - 5.
 * Nettle's cannot start from a given sum. Nothing here branches on the key or the data. */
#include "classlib-glue/routines/crypto/blocks.h"

#include <sys/param.h>

#define ELEMENT(kind) "Lsun/security/util/math/" kind "IntegerModuloP;"

/* The library keeps a number as signed limbs, the lowest first, which may exceed their width by a little. */
enum { LIMBS = 5, LIMB_BITS = 26, MODULUS_BITS = LIMBS * LIMB_BITS };

typedef unsigned __int128 Product;
typedef signed _BitInt(192) Number;

typedef struct Sum {
    uint64_t low, high, top; /* `top` has at most three bits. */
} Sum;

static int64_t *limbs_of(Ref element) {
    return element ? array_span(FIELD_OF(Ref, element, "limbs", "[J"), 0, LIMBS, 3) : NULL;
}

/* The least that is not negative and has the same remainder, or that plus the modulus if it is below 2^130.
 */
static Sum from_limbs(const int64_t *limbs) {
    const Number mask = ((Number)1 << MODULUS_BITS) - 1;
    Number number = 0;
    for (int i = LIMBS - 1; i >= 0; i--)
        number = number * (1 << LIMB_BITS) + limbs[i];
    for (int pass = 0; pass < 2; pass++)
        number = (number & mask) + 5 * (number >> MODULUS_BITS);
    return (Sum){(uint64_t)number, (uint64_t)(number >> 64), (uint64_t)(number >> 128)};
}

static void to_limbs(int64_t *limbs, Sum sum) {
    Number number = (Number)sum.top << 128 | (Number)sum.high << 64 | sum.low;
    for (int i = 0; i < LIMBS - 1; i++, number >>= LIMB_BITS)
        limbs[i] = (int64_t)(number & ((1 << LIMB_BITS) - 1));
    limbs[LIMBS - 1] = (int64_t)number;
}

/* Each half of a key is below 2^60, and the high one divides by 4. So that times 2^128 is 5/4 of it. */
static Sum absorb(Sum sum, Sum key, const uint8_t *blocks, size_t count) {
    uint64_t wrapped = key.high / 4 * 5;
    for (; count > 0; count--, blocks += BLOCK_SIZE) {
        Product block, added;
        memcpy(&block, blocks, sizeof block);
        uint64_t top = sum.top + 1 + __builtin_add_overflow((Product)sum.high << 64 | sum.low, block, &added);
        uint64_t low = (uint64_t)added, high = (uint64_t)(added >> 64);
        Product first = (Product)low * key.low + (Product)high * wrapped;
        Product second = (Product)low * key.high + (Product)high * key.low + top * wrapped + (first >> 64);
        top = top * key.low + (uint64_t)(second >> 64);
        sum.top =
            top % 4 + __builtin_add_overflow(second << 64 | (uint64_t)first, (Product)(top / 4 * 5), &added);
        sum.low = (uint64_t)added;
        sum.high = (uint64_t)(added >> 64);
    }
    return sum;
}

/* The MAC keeps the bytes that do not fill a block. */
ROUTINE(ROUTINE_TRIES, PROVIDER "Poly1305", "engineUpdate", "([BII)V", update, Ref mac, Ref input,
        int32_t from, int32_t size) {
    const uint8_t *data = byte_span(input, from, size);
    uint8_t *kept = byte_span(FIELD_OF(Ref, mac, "block", "[B"), 0, BLOCK_SIZE);
    int32_t *kept_size = &FIELD_OF(int32_t, mac, "blockOffset", "I");
    uint32_t filled = (uint32_t)*kept_size;
    int64_t *sum_limbs = limbs_of(FIELD_OF(Ref, mac, "a", ELEMENT("Mutable")));
    const int64_t *key_limbs = limbs_of(FIELD_OF(Ref, mac, "r", ELEMENT("")));
    if (!data || !kept || filled >= BLOCK_SIZE || !sum_limbs || !key_limbs)
        return ROUTINE_DECLINES;
    size_t head = MIN((size_t)size, BLOCK_SIZE - filled), rest = (size_t)size - head,
           tail = rest % BLOCK_SIZE;
    memcpy(kept + filled, data, head);
    if (filled + head < BLOCK_SIZE) {
        *kept_size = (int32_t)(filled + head);
        return 0;
    }
    Sum key = from_limbs(key_limbs), sum = absorb(from_limbs(sum_limbs), key, kept, 1);
    to_limbs(sum_limbs, absorb(sum, key, data + head, rest / BLOCK_SIZE));
    memcpy(kept, data + size - tail, tail);
    *kept_size = (int32_t)tail;
    return 0;
}
