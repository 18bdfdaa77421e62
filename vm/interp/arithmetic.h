/* Java's arithmetic where C's differs from it (JVMS 2.8, 6.5). Sums and products wrap, by -fwrapv. */
#pragma once

#include "vm/support/basics.h"

#include <math.h>

/* The divisor is not zero. The processor traps on the lowest value divided by -1. */
static inline int32_t int_quotient(int32_t dividend, int32_t divisor) {
    return divisor == -1 ? -dividend : dividend / divisor;
}

static inline int32_t int_remainder(int32_t dividend, int32_t divisor) {
    return divisor == -1 ? 0 : dividend % divisor;
}

static inline int64_t long_quotient(int64_t dividend, int64_t divisor) {
    return divisor == -1 ? -dividend : dividend / divisor;
}

static inline int64_t long_remainder(int64_t dividend, int64_t divisor) {
    return divisor == -1 ? 0 : dividend % divisor;
}

/* fmod is slow, and scripts apply it to whole numbers. A float's remainder is that of its double, exactly. */
static inline double double_remainder(double dividend, double divisor) {
    const double exact_limit = 0x1p53;
    if (fabs(dividend) < exact_limit && fabs(divisor) < exact_limit) {
        int64_t whole_dividend = (int64_t)dividend, whole_divisor = (int64_t)divisor;
        if ((double)whole_dividend == dividend && (double)whole_divisor == divisor && whole_divisor != 0)
            return copysign((double)(whole_dividend % whole_divisor), dividend);
    }
    return fmod(dividend, divisor);
}

/* These saturate, and take NaN to 0. A float widens to a double exactly, so they serve for both. */
static inline int32_t double_to_int(double value) {
    if (LIKELY(__builtin_fabs(value) < 0x1p31))
        return (int32_t)value;
    return value > 0 ? INT32_MAX : value < 0 ? INT32_MIN : 0;
}

static inline int64_t double_to_long(double value) {
    if (LIKELY(__builtin_fabs(value) < 0x1p63))
        return (int64_t)value;
    return value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

static inline int32_t long_compare(int64_t left, int64_t right) {
    return (left > right) - (left < right);
}

/* If either is NaN, the first gives -1 and the second 1. */
static inline int32_t double_compare_low(double left, double right) {
    return (left > right) - !(left >= right);
}

static inline int32_t double_compare_high(double left, double right) {
    return !(left <= right) - (left < right);
}
