/* GHASH on whole vectors of VECTOR_BITS. Blocks are reversed, which makes it POLYVAL (RFC 8452, appendix A):
 * a product is also divided by x^128, modulo x^128 + x^127 + x^126 + x^121 + 1. */
#include "classlib-glue/routines/crypto/blocks.h"

#define UPPER_TERMS 0xc200000000000000 /* x^127 + x^126 + x^121, in the upper half. */

#define CLMUL_128 _mm_clmulepi64_si128
#define CLMUL_256 _mm256_clmulepi64_epi128
#define CLMUL_512 _mm512_clmulepi64_epi128

/* Adds the multiple of the modulus that clears the low half, and divides by x^64. */
IN_EACH_CLONE WITH_FEATURES Blocks AT_WIDTH(shift_out)(Blocks blocks) {
    return BLOCKS_WHERE(blocks[half ^ 1]) ^ AT_WIDTH(CLMUL)(blocks, BLOCKS_WHERE(UPPER_TERMS), 0x00);
}

/* The sum of the products of `count` pairs of vectors, block by block. */
IN_EACH_CLONE WITH_FEATURES Blocks AT_WIDTH(sum_of_products)(const Blocks *left, const Blocks *right,
                                                             int count) {
    Blocks low = {0}, middle = {0}, high = {0};
#pragma unroll
    for (int i = count - 1; i >= 0; i--) {
        low ^= AT_WIDTH(CLMUL)(left[i], right[i], 0x00);
        middle ^= AT_WIDTH(CLMUL)(left[i], right[i], 0x01) ^ AT_WIDTH(CLMUL)(left[i], right[i], 0x10);
        high ^= AT_WIDTH(CLMUL)(left[i], right[i], 0x11);
    }
    return high ^ AT_WIDTH(shift_out)(middle ^ AT_WIDTH(shift_out)(low));
}

IN_EACH_CLONE WITH_FEATURES Blocks AT_WIDTH(product)(Blocks left, Blocks right) {
    return AT_WIDTH(sum_of_products)(&left, &right, 1);
}

/* `powers` are those of the key, descending to the first. */
IN_EACH_CLONE WITH_FEATURES Block AT_WIDTH(absorb)(Block sum, const uint8_t *data, const Blocks *powers,
                                                   int count) {
    Blocks vectors[4];
#pragma unroll
    for (int i = 0; i < count; i++)
        vectors[i] = REVERSED(LOAD_BLOCKS(data + (size_t)i * sizeof(Blocks)));
    vectors[0] ^= BLOCKS_WHERE(half < 2 ? sum[half] : 0);
    Blocks total = AT_WIDTH(sum_of_products)(vectors, powers, count);
    Block parts[BLOCKS_PER_VECTOR];
    memcpy(parts, &total, sizeof parts);
    for (int i = 1; i < BLOCKS_PER_VECTOR; i++)
        parts[0] ^= parts[i];
    return parts[0];
}

/* Returns where it stopped: before the blocks that do not fill a vector. */
static WITH_FEATURES const uint8_t *AT_WIDTH(hash_vectors)(Block *sum, Block key, const uint8_t *data,
                                                           const uint8_t *end) {
    Block lowest[BLOCKS_PER_VECTOR] = {[BLOCKS_PER_VECTOR - 1] = key}, total = *sum;
    for (int i = BLOCKS_PER_VECTOR - 1; i > 0; i--)
        lowest[i - 1] = product_128(lowest[i], key);
    Blocks powers[4] = {[3] = BLOCKS_WHERE(lowest[half / 2][half % 2])};
    if ((size_t)(end - data) >= sizeof powers) {
        powers[2] = AT_WIDTH(product)(powers[3], REPEATED(lowest[0]));
        Blocks highest = BLOCKS_WHERE(powers[2][half % 2]);
        powers[1] = AT_WIDTH(product)(powers[3], highest);
        powers[0] = AT_WIDTH(product)(powers[2], highest);
    }
    for (; (size_t)(end - data) >= sizeof powers; data += sizeof powers)
        total = AT_WIDTH(absorb)(total, data, powers, 4);
    for (; (size_t)(end - data) >= sizeof(Blocks); data += sizeof(Blocks))
        total = AT_WIDTH(absorb)(total, data, &powers[3], 1);
    *sum = total;
    return data;
}
