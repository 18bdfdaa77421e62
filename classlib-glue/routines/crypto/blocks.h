/* The processor's instructions for AES and for products without carries, on vectors of one, two or four
 * blocks. Code that uses them is in a header that is included once for each VECTOR_BITS. */
#pragma once

#include "classlib-glue/routines/lanes.h"

#include <immintrin.h>

#define PROVIDER "com/sun/crypto/provider/"

enum { BLOCK_SIZE = 16 };

typedef __m128i Block;

#define FEATURES_128 "aes,pclmul,ssse3"
#define FEATURES_256 FEATURES_128 ",avx2,vaes,vpclmulqdq"
#define FEATURES_512 FEATURES_256 ",avx512bw"

/* The widest that this processor has, or 0. */
static inline unsigned block_vector_bits(void) {
    if (!__builtin_cpu_supports("aes") || !__builtin_cpu_supports("pclmul") ||
        !__builtin_cpu_supports("ssse3"))
        return 0;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("vaes") ||
        !__builtin_cpu_supports("vpclmulqdq"))
        return 128;
    return __builtin_cpu_supports("avx512bw") ? 512 : 256;
}

#define PASTE(one, other) one##other
#define JOIN(one, other) PASTE(one, other)
#define INTRINSIC_128(name) _mm_##name
#define INTRINSIC_256(name) _mm256_##name
#define INTRINSIC_512(name) _mm512_##name

/* These follow VECTOR_BITS. */
#define AT_WIDTH(name) JOIN(name##_, VECTOR_BITS)
#define WITH_FEATURES __attribute__((target(AT_WIDTH(FEATURES))))
#define BLOCKS_PER_VECTOR (VECTOR_BITS / 8 / BLOCK_SIZE)
#define Blocks JOIN(JOIN(__m, VECTOR_BITS), i)

/* A vector of blocks in which each half, of 64 bits, is the expression's value for its number `half`. */
#define BLOCKS_WHERE(expression)                                        \
    ({                                                                  \
        Blocks built = {0};                                             \
        _Pragma("unroll") for (int half = 0; half < 2 * BLOCKS_PER_VECTOR; half++) \
            built[half] = (long long)(expression);                      \
        built;                                                          \
    })

#define REPEATED(block) ({ Block repeated = (block); BLOCKS_WHERE(repeated[half % 2]); })

#define LOAD_BLOCKS(address) ({ Blocks loaded; memcpy(&loaded, address, sizeof loaded); loaded; })

/* The bytes of the two halves say where each byte of a block comes from. */
#define SHUFFLED(blocks, low, high) AT_WIDTH(INTRINSIC)(shuffle_epi8)(blocks, BLOCKS_WHERE(half % 2 ? (high) : (low)))

/* Turns big-endian blocks into numbers, and back. */
#define REVERSED(blocks) SHUFFLED(blocks, 0x08090a0b0c0d0e0f, 0x0001020304050607)

/* Blocks are worked on in place, or between places that do not overlap. */
static inline bool are_usable(const uint8_t *in, const uint8_t *out, int32_t size) {
    return in && out && (in == out || in + size <= out || out + size <= in);
}
