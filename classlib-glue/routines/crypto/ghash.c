/* GCM's hash, on processors that have instructions for it. */
#include "classlib-glue/routines/crypto/blocks.h"

#define VECTOR_BITS 128
#include "classlib-glue/routines/crypto/ghash_vectors.h"
#undef VECTOR_BITS
#define VECTOR_BITS 256
#include "classlib-glue/routines/crypto/ghash_vectors.h"
#undef VECTOR_BITS
#define VECTOR_BITS 512
#include "classlib-glue/routines/crypto/ghash_vectors.h"

/* Fewer do not repay the powers of the key that a wide vector needs. */
enum { MIN_BLOCKS_FOR_WIDE = 8 };

/* With no branch on the key. */
static Block times_x(uint64_t high, uint64_t low) {
    uint64_t overflow = -(high >> 63);
    return (Block){(long long)(low << 1 ^ (overflow & 1)),
                   (long long)((high << 1 | low >> 63) ^ (overflow & UPPER_TERMS))};
}

/* The library keeps a block as two longs, the high one first. */
ROUTINE(ROUTINE_TRIES, PROVIDER "GHASH", "processBlocks", "([BII[J[J)V", ghash_blocks, Ref input,
        int32_t from, int32_t count, Ref state, Ref subkey) {
    int64_t size = (int64_t)count * BLOCK_SIZE;
    const uint8_t *data = byte_span(input, from, size);
    int64_t *sum_halves = array_span(state, 0, BLOCK_SIZE, 0);
    const uint64_t *key_halves = array_span(subkey, 0, BLOCK_SIZE, 0);
    unsigned bits = block_vector_bits();
    if (!data || !sum_halves || !key_halves || bits == 0)
        return ROUTINE_DECLINES;
    const uint8_t *end = data + size;
    Block sum = {sum_halves[1], sum_halves[0]}, key = times_x(key_halves[0], key_halves[1]);
    if (count >= MIN_BLOCKS_FOR_WIDE && bits > 128)
        data = (bits == 512 ? hash_vectors_512 : hash_vectors_256)(&sum, key, data, end);
    hash_vectors_128(&sum, key, data, end);
    sum_halves[0] = sum[1];
    sum_halves[1] = sum[0];
    return 0;
}
