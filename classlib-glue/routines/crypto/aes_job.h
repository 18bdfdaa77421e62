/* What remains to be done of a call of AES. */
#pragma once

#include "classlib-glue/routines/crypto/blocks.h"

enum { MIN_ROUNDS = 10, MAX_ROUNDS = 14 };

/* The modes in which no block waits for the one before it. */
typedef enum AesMode { ENCRYPT_EACH, DECRYPT_EACH, COUNT, DECRYPT_CHAINED } AesMode;

typedef struct AesJob {
    AesMode mode;
    const uint8_t *in;
    uint8_t *out;
    size_t block_count;
    Block state; /* The counter as a number, whose low half will not overflow; or the previous input. */
    unsigned rounds;
    const Block *keys; /* The library's, in big-endian words. For decrypting, the last round's comes first. */
} AesJob;
