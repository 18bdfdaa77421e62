/* AES on whole vectors of VECTOR_BITS. */
#include "classlib-glue/routines/crypto/aes_job.h"

#define FOR_EACH_VECTOR _Pragma("unroll") for (size_t i = 0; i < count; i++)
#define KEY(number) SHUFFLED(REPEATED(keys[number]), 0x0405060700010203, 0x0c0d0e0f08090a0b)
#define ROUND(kind, number) FOR_EACH_VECTOR vectors[i] = AT_WIDTH(AES)(kind)(vectors[i], KEY(number))
#define AES_128(kind) _mm_aes##kind##_si128
#define AES_256(kind) _mm256_aes##kind##_epi128
#define AES_512(kind) _mm512_aes##kind##_epi128

IN_EACH_CLONE WITH_FEATURES void AT_WIDTH(apply_cipher)(const AesJob *job, bool decrypts, Blocks *vectors,
                                                        size_t count) {
    const Block *keys = job->keys;
    FOR_EACH_VECTOR vectors[i] ^= KEY(decrypts ? 1 : 0);
#pragma unroll
    for (unsigned round = 1; round < MAX_ROUNDS; round++) {
        if (round >= MIN_ROUNDS && round == job->rounds)
            break;
        if (decrypts)
            ROUND(dec, round + 1);
        else
            ROUND(enc, round);
    }
    if (decrypts)
        ROUND(declast, 0);
    else
        ROUND(enclast, job->rounds);
}

/* A batch has `count` vectors, whose rounds overlap in the processor. It reads all before it writes. */
IN_EACH_CLONE WITH_FEATURES void AT_WIDTH(run_batches)(AesJob *job, AesMode mode, size_t count) {
    size_t batch_blocks = count * BLOCKS_PER_VECTOR, batches = job->block_count / batch_blocks;
    if (batches == 0)
        return;
    const uint8_t *in = job->in;
    uint8_t *out = job->out;
    Block state = job->state;
    for (size_t batch = 0; batch < batches; batch++) {
        Blocks vectors[8];
        FOR_EACH_VECTOR {
            Blocks steps = BLOCKS_WHERE(half % 2 ? 0 : i * BLOCKS_PER_VECTOR + (size_t)half / 2);
            vectors[i] =
                mode == COUNT ? REVERSED(REPEATED(state) + steps) : LOAD_BLOCKS(in + i * sizeof(Blocks));
        }
        AT_WIDTH(apply_cipher)(job, mode == DECRYPT_EACH || mode == DECRYPT_CHAINED, vectors, count);
        if (mode == COUNT) {
            FOR_EACH_VECTOR vectors[i] ^= LOAD_BLOCKS(in + i * sizeof(Blocks));
            state += (Block){(long long)batch_blocks, 0};
        } else if (mode == DECRYPT_CHAINED) {
            Blocks first = LOAD_BLOCKS(in);
            FOR_EACH_VECTOR vectors[i] ^= i > 0 ? LOAD_BLOCKS(in + i * sizeof(Blocks) - BLOCK_SIZE)
                                                : BLOCKS_WHERE(half < 2 ? state[half] : first[half - 2]);
            memcpy(&state, in + (batch_blocks - 1) * BLOCK_SIZE, BLOCK_SIZE);
        }
        FOR_EACH_VECTOR memcpy(out + i * sizeof(Blocks), &vectors[i], sizeof(Blocks));
        in += count * sizeof(Blocks);
        out += count * sizeof(Blocks);
    }
    job->in = in;
    job->out = out;
    job->state = state;
    job->block_count %= batch_blocks;
}

IN_EACH_CLONE WITH_FEATURES void AT_WIDTH(run_mode)(AesJob *job, AesMode mode) {
    AT_WIDTH(run_batches)(job, mode, 8);
    AT_WIDTH(run_batches)(job, mode, 1);
}

/* Leaves the blocks that do not fill a vector. */
static WITH_FEATURES void AT_WIDTH(run_vectors)(AesJob *job) {
    switch (job->mode) {
    case ENCRYPT_EACH: AT_WIDTH(run_mode)(job, ENCRYPT_EACH); break;
    case DECRYPT_EACH: AT_WIDTH(run_mode)(job, DECRYPT_EACH); break;
    case COUNT: AT_WIDTH(run_mode)(job, COUNT); break;
    case DECRYPT_CHAINED: AT_WIDTH(run_mode)(job, DECRYPT_CHAINED); break;
    }
}
