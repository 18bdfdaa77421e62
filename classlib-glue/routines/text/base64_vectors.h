/* Base64 on whole groups of three bytes and four digits, several at once. */
#pragma once

#include "vm/support/basics.h"

enum { DIGITS = 64, DIGIT_MASK = DIGITS - 1 };

/* Alphabets differ only in their last two digits. */
typedef struct Alphabet {
    uint8_t digits[DIGITS + 1];
    int8_t values[UINT8_MAX + 1]; /* Negative for what is no digit. */
} Alphabet;

/* These return how many groups they did. They may leave the last few, and decoding stops before the first
 * that has anything but digits. Nothing else is written. */
ptrdiff_t base64_encode_groups(const Alphabet *alphabet, const uint8_t *in, uint8_t *out, ptrdiff_t groups);
ptrdiff_t base64_decode_groups(const Alphabet *alphabet, const uint8_t *in, uint8_t *out, ptrdiff_t groups);
