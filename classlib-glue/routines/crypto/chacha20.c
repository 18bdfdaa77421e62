/* ChaCha20 (RFC 8439), with a block in each lane of a vector. */
#include "classlib-glue/routines/crypto/blocks.h"
#include "vm/support/jdk_release.h"

#include <sys/param.h>

enum { WORDS = 16, COUNTER_WORD = 12, DOUBLE_ROUNDS = 10, CHACHA_BLOCK = WORDS * sizeof(uint32_t) };

typedef VECTOR_OF(uint32_t, WORDS) Words;

IN_EACH_CLONE void mix(Words *sum, const Words *addend, Words *mixed, int distance) {
    *sum += *addend;
    *mixed ^= *sum;
    *mixed = *mixed << distance | *mixed >> (32 - distance);
}

/* On a column of the state, or with a `slant` of 1 on a diagonal. */
IN_EACH_CLONE void quarter_round(Words *state, int column, int slant) {
    Words *a = &state[column], *b = &state[4 + (column + slant) % 4];
    Words *c = &state[8 + (column + 2 * slant) % 4], *d = &state[12 + (column + 3 * slant) % 4];
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

/* Four perfect shuffles of the rows exchange rows and columns. */
IN_EACH_CLONE void transpose(Words *rows) {
#pragma unroll
    for (int pass = 0; pass < 4; pass++) {
        Words shuffled[WORDS];
#pragma unroll
        for (int i = 0; i < WORDS / 2; i++) {
            Words one = rows[i], other = rows[i + WORDS / 2];
            shuffled[2 * i] =
                __builtin_shufflevector(one, other, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            shuffled[2 * i + 1] = __builtin_shufflevector(one, other, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                                          13, 29, 14, 30, 15, 31);
        }
        memcpy(rows, shuffled, sizeof shuffled);
    }
}

/* The sixteen blocks of key stream from `counter` on. */
IN_EACH_CLONE void make_stream(Words *stream, const uint32_t *initial, uint32_t counter) {
    Words counters = counter + (Words){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, state[WORDS];
#pragma unroll
    for (int i = 0; i < WORDS; i++)
        state[i] = i == COUNTER_WORD ? counters : (Words)initial[i];
    for (int round = 0; round < DOUBLE_ROUNDS; round++) {
#pragma unroll
        for (int i = 0; i < 8; i++)
            quarter_round(state, i % 4, i / 4);
    }
#pragma unroll
    for (int i = 0; i < WORDS; i++)
        state[i] += i == COUNTER_WORD ? counters : (Words)initial[i];
    transpose(state);
    memcpy(stream, state, sizeof state);
}

IN_EACH_CLONE void use_stream(uint8_t *out, const uint8_t *in, const uint8_t *stream, size_t size) {
    size_t at = 0;
    for (; size - at >= WIDE_VECTOR; at += WIDE_VECTOR) {
        VECTOR_OF(uint8_t, WIDE_VECTOR)
        bytes = LOAD_LANES(uint8_t, WIDE_VECTOR, in + at) ^ LOAD_LANES(uint8_t, WIDE_VECTOR, stream + at);
        memcpy(out + at, &bytes, sizeof bytes);
    }
    for (; at < size; at++)
        out[at] = in[at] ^ stream[at];
}

/* The cipher keeps the last block of key stream, which is spent up to an offset. From release 21 on it has
 * room for more, but its own code makes one block at a time. It also deals with the counter's last values. */
VECTOR_ROUTINE(ROUTINE_TRIES, PROVIDER "ChaCha20Cipher", "chaCha20Transform", "([BII[BI)V", transform,
               Ref cipher, Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    const uint8_t *in = byte_span(input, from, size);
    uint8_t *out = byte_span(output, to, size);
    uint8_t *kept = byte_span(FIELD_OF(Ref, cipher, "keyStream", "[B"), 0, CHACHA_BLOCK);
    const uint32_t *initial = array_span(FIELD_OF(Ref, cipher, "startState", "[I"), 0, CHACHA_BLOCK, 0);
    int64_t *counter = &FIELD_OF(int64_t, cipher, "counter", "J");
    int32_t *offset = &FIELD_OF(int32_t, cipher, "keyStrOffset", "I");
    uint32_t spent = (uint32_t)*offset;
    if (!are_usable(in, out, size) || !kept || !initial || spent > CHACHA_BLOCK ||
        (jdk_release >= 21 && FIELD_OF(int32_t, cipher, "keyStrLimit", "I") != CHACHA_BLOCK) ||
        *counter + size / CHACHA_BLOCK + 1 >= FIELD_OF(int64_t, cipher, "finalCounterValue", "J"))
        return ROUTINE_DECLINES;
    size_t done = MIN((size_t)size, CHACHA_BLOCK - spent);
    use_stream(out, in, kept + spent, done);
    *offset = (int32_t)(spent + done);
    while (done < (size_t)size) {
        Words stream[WORDS];
        size_t step = MIN((size_t)size - done, sizeof stream), last_block = (step - 1) / CHACHA_BLOCK;
        make_stream(stream, initial, (uint32_t)*counter);
        use_stream(out + done, in + done, (const uint8_t *)stream, step);
        memcpy(kept, &stream[last_block], CHACHA_BLOCK);
        *offset = (int32_t)(step - last_block * CHACHA_BLOCK);
        *counter += (int64_t)last_block + 1;
        done += step;
    }
    return 0;
}
