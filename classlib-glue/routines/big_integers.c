/* BigInteger's multiplications, by GMP, and its shifts. A magnitude has 32-bit digits with the highest first,
 * and GMP's limbs are twice as wide with the lowest first. */
#include "classlib-glue/routines/lanes.h"

#include <gmp.h>

#define BIG_INTEGER "java/math/BigInteger"

/* The limbs lie on the stack. Larger numbers are declined. */
enum { MAX_DIGITS = 2048, DIGIT_BITS = 32 };

static mp_size_t limb_count(int32_t digits) {
    return (digits + 1) / 2;
}

/* NULL if the array lacks them, or if there are none or too many. */
static uint32_t *digits_of(Ref array, int64_t count) {
    return count > 0 && count <= MAX_DIGITS ? element_span(array, 0, count, 2) : NULL;
}

static void to_limbs(mp_limb_t *limbs, const uint32_t *digits, int32_t count) {
    for (; count >= 2; count -= 2)
        *limbs++ = (mp_limb_t)digits[count - 2] << DIGIT_BITS | digits[count - 1];
    if (count > 0)
        *limbs = digits[0];
}

static void to_digits(uint32_t *digits, const mp_limb_t *limbs, int32_t count) {
    for (; count >= 2; count -= 2, limbs++) {
        digits[count - 2] = (uint32_t)(*limbs >> DIGIT_BITS);
        digits[count - 1] = (uint32_t)*limbs;
    }
    if (count > 0)
        digits[0] = (uint32_t)*limbs;
}

/* Neither may be NULL. */
static void multiply(mp_limb_t *product, const uint32_t *one, int32_t one_count, const uint32_t *other,
                     int32_t other_count) {
    mp_size_t left_size = limb_count(one_count), right_size = limb_count(other_count);
    mp_limb_t left[left_size], right[right_size];
    to_limbs(left, one, one_count);
    if (one == other && one_count == other_count) {
        mpn_sqr(product, left, left_size);
        return;
    }
    to_limbs(right, other, other_count);
    if (left_size >= right_size)
        mpn_mul(product, left, left_size, right, right_size);
    else
        mpn_mul(product, right, right_size, left, left_size);
}

ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "implMultiplyToLen", "([II[II[I)[I", multiply_into, Ref x,
        int32_t x_count, Ref y, int32_t y_count, Ref z) {
    uint32_t *one = digits_of(x, x_count), *other = digits_of(y, y_count),
             *result = digits_of(z, (int64_t)x_count + y_count);
    if (!one || !other || !result)
        return ROUTINE_DECLINES;
    mp_limb_t product[limb_count(x_count) + limb_count(y_count)];
    multiply(product, one, x_count, other, y_count);
    to_digits(result, product, x_count + y_count);
    return z;
}

ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "implSquareToLen", "([II[II)[I", square_into, Ref x, int32_t count, Ref z,
        int32_t z_count) {
    return z_count == 2 * (int64_t)count && z_count == length_of(z) ? multiply_into(x, count, x, count, z)
                                                                    : ROUTINE_DECLINES;
}

/* The product divided by 2 to the modulus's width. `inverse` times the modulus is -1 in the lowest limb. */
ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "implMontgomeryMultiply", "([I[I[IIJ[I)[I", montgomery_multiply, Ref a,
        Ref b, Ref n, int32_t count, uint64_t inverse, Ref result) {
    uint32_t *one = digits_of(a, count), *other = digits_of(b, count), *modulus_digits = digits_of(n, count),
             *out = digits_of(result, count);
    if (!one || !other || !modulus_digits || !out || count % 2 != 0)
        return ROUTINE_DECLINES;
    mp_size_t size = limb_count(count);
    mp_limb_t product[2 * size], modulus[size], *upper = product + size;
    multiply(product, one, count, other, count);
    to_limbs(modulus, modulus_digits, count);
    /* Each step clears a low limb, which then keeps that step's carry. */
    for (mp_size_t i = 0; i < size; i++)
        product[i] = mpn_addmul_1(product + i, modulus, size, product[i] * inverse);
    for (mp_limb_t carry = mpn_add_n(upper, upper, product, size);
         carry || mpn_cmp(upper, modulus, size) >= 0;)
        carry -= mpn_sub_n(upper, upper, modulus, size);
    to_digits(out, upper, count);
    return result;
}

ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "implMontgomerySquare", "([I[IIJ[I)[I", montgomery_square, Ref a, Ref n,
        int32_t count, uint64_t inverse, Ref result) {
    return montgomery_multiply(a, a, n, count, inverse, result);
}

#define SHIFT_IN_STEPS_OF(lanes)                                                                            \
    IN_STEPS_OF(lanes, at, count) {                                                                         \
        VECTOR_OF(uint32_t, lanes) some = LOAD_LANES(uint32_t, lanes, in + at) << distance |                \
                                          LOAD_LANES(uint32_t, lanes, in + at + 1) >> (DIGIT_BITS - distance); \
        memcpy(out + at, &some, sizeof some);                                                               \
    }

/* Each digit of the output is part of two neighbours in the input. */
DEFINE_BY_SIZE(shift_digits, (uint32_t *out, const uint32_t *in, ptrdiff_t count, uint32_t distance),
               (out, in, count, distance), count, uint32_t) {
    ptrdiff_t at = 0;
    SHIFT_IN_STEPS_OF(WIDE_VECTOR / 4)
    SHIFT_IN_STEPS_OF(NARROW_VECTOR / 4)
    SHIFT_IN_STEPS_OF(1)
    return 0;
}

/* A shift in place is left to the library. */
ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "shiftLeftImplWorker", "([I[IIII)V", shift_left, Ref target, Ref source,
        int32_t to, uint32_t distance, int32_t count) {
    uint32_t *out = element_span(target, to, count, 2), *in = element_span(source, 0, count + 1L, 2);
    return out && in && target != source && distance > 0 && distance < DIGIT_BITS
               ? shift_digits(out, in, count, distance)
               : ROUTINE_DECLINES;
}

ROUTINE(ROUTINE_TRIES, BIG_INTEGER, "shiftRightImplWorker", "([I[IIII)V", shift_right, Ref target, Ref source,
        int32_t to, uint32_t distance, int32_t count) {
    return to <= 1 ? shift_left(target, source, to, DIGIT_BITS - distance, count) : ROUTINE_DECLINES;
}
