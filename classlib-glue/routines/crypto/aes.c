/* AES with its modes, on processors that have instructions for it. Nettle 3.8 uses only the narrowest. */
#include "classlib-glue/routines/crypto/aes_job.h"

#include <sys/param.h>

#define VECTOR_BITS 512
#include "classlib-glue/routines/crypto/aes_vectors.h"
#undef VECTOR_BITS
#define VECTOR_BITS 256
#include "classlib-glue/routines/crypto/aes_vectors.h"
#undef VECTOR_BITS
#define VECTOR_BITS 128 /* Also for the rest of this file. */
#include "classlib-glue/routines/crypto/aes_vectors.h"

/* Returns false for any other cipher, or if the job cannot be done here. */
IN_EACH_CLONE bool start(AesJob *job, AesMode mode, Ref cipher, const uint8_t *in, uint8_t *out,
                         int32_t size) {
    if (!cipher || object_class(ref_decode(cipher))->name != SYMBOL(PROVIDER "AESCrypt"))
        return false;
    Ref schedule = FIELD_OF(Ref, cipher, "K", "[I");
    unsigned rounds = (unsigned)length_of(schedule) / (BLOCK_SIZE / sizeof(uint32_t)) - 1;
    if (rounds < MIN_ROUNDS || rounds > MAX_ROUNDS || !are_usable(in, out, size) || block_vector_bits() == 0)
        return false;
    *job = (AesJob){mode,
                    in,
                    out,
                    (size_t)size / BLOCK_SIZE,
                    .rounds = rounds,
                    .keys = (const Block *)((Array *)ref_decode(schedule))->data};
    return true;
}

static void run(AesJob *job) {
    if (job->block_count >= 4 && block_vector_bits() == 512)
        run_vectors_512(job);
    else if (job->block_count >= 2 && block_vector_bits() == 256)
        run_vectors_256(job);
    if (job->block_count > 0)
        run_vectors_128(job);
}

static int64_t each_block(AesMode mode, Ref cipher, Ref input, int32_t from, int32_t size, Ref output,
                          int32_t to) {
    AesJob job;
    if (!start(&job, mode, cipher, byte_span(input, from, size), byte_span(output, to, size), size))
        return ROUTINE_DECLINES;
    run(&job);
    return size;
}

ROUTINE(ROUTINE_TRIES, PROVIDER "AESCrypt", "implEncryptBlock", "([BI[BI)V", encrypt_block, Ref cipher,
        Ref input, int32_t from, Ref output, int32_t to) {
    return each_block(ENCRYPT_EACH, cipher, input, from, BLOCK_SIZE, output, to);
}

ROUTINE(ROUTINE_TRIES, PROVIDER "AESCrypt", "implDecryptBlock", "([BI[BI)V", decrypt_block, Ref cipher,
        Ref input, int32_t from, Ref output, int32_t to) {
    return each_block(DECRYPT_EACH, cipher, input, from, BLOCK_SIZE, output, to);
}

static Ref cipher_of(Ref mode) {
    return FIELD_OF(Ref, mode, "embeddedCipher", "L" PROVIDER "SymmetricCipher;");
}

ROUTINE(ROUTINE_TRIES, PROVIDER "ElectronicCodeBook", "implECBEncrypt", "([BII[BI)I", encrypt_each, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    return each_block(ENCRYPT_EACH, cipher_of(mode), input, from, size, output, to);
}

ROUTINE(ROUTINE_TRIES, PROVIDER "ElectronicCodeBook", "implECBDecrypt", "([BII[BI)I", decrypt_each, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    return each_block(DECRYPT_EACH, cipher_of(mode), input, from, size, output, to);
}

/* Does whole blocks, and moves the big-endian counter past them. */
static WITH_FEATURES void count_blocks(AesJob *job, uint8_t *counter, size_t block_count) {
    job->state = REVERSED(LOAD_BLOCKS(counter));
    while (block_count > 0) {
        uint64_t before_carry = ~(uint64_t)job->state[0];
        job->block_count = MIN(block_count - 1, before_carry) + 1;
        block_count -= job->block_count;
        run(job);
        job->state[1] += job->state[0] == 0;
    }
    Block next = REVERSED(job->state);
    memcpy(counter, &next, BLOCK_SIZE);
}

static void use_stream(AesJob *job, const uint8_t *stream, size_t size) {
    const uint8_t *in = job->in;
    uint8_t *out = job->out;
#pragma clang loop vectorize(disable)
    for (size_t i = 0; i < size; i++)
        out[i] = in[i] ^ stream[i];
    job->in = in + size;
    job->out = out + size;
}

/* The mode keeps the last block of key stream, of which `used` bytes are spent. */
ROUTINE(ROUTINE_TRIES, PROVIDER "CounterMode", "implCrypt", "([BII[BI)I", crypt_by_counter, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    uint8_t *counter = byte_span(FIELD_OF(Ref, mode, "counter", "[B"), 0, BLOCK_SIZE);
    uint8_t *stream = byte_span(FIELD_OF(Ref, mode, "encryptedCounter", "[B"), 0, BLOCK_SIZE);
    int32_t *used = &FIELD_OF(int32_t, mode, "used", "I");
    uint32_t spent = (uint32_t)*used;
    AesJob job;
    if (!counter || !stream || spent > BLOCK_SIZE ||
        !start(&job, COUNT, cipher_of(mode), byte_span(input, from, size), byte_span(output, to, size), size))
        return ROUTINE_DECLINES;
    size_t head = MIN((size_t)size, BLOCK_SIZE - spent), rest = (size_t)size - head, tail = rest % BLOCK_SIZE;
    use_stream(&job, stream + spent, head);
    count_blocks(&job, counter, rest / BLOCK_SIZE);
    *used = (int32_t)(tail > 0 ? tail : spent + head);
    if (tail > 0) {
        AesJob for_stream = job;
        for_stream.in = for_stream.out = memset(stream, 0, BLOCK_SIZE);
        count_blocks(&for_stream, counter, 1);
        use_stream(&job, stream, tail);
    }
    return size;
}

static WITH_FEATURES void encrypt_in_turn(AesJob *job) {
    Block block = job->state;
    for (size_t at = 0; at < job->block_count * BLOCK_SIZE; at += BLOCK_SIZE) {
        block ^= LOAD_BLOCKS(job->in + at);
        apply_cipher_128(job, false, &block, 1);
        memcpy(job->out + at, &block, BLOCK_SIZE);
    }
    job->state = block;
}

static int64_t chain(Ref mode, bool decrypts, const uint8_t *in, int32_t size, uint8_t *out) {
    uint8_t *previous = byte_span(FIELD_OF(Ref, mode, "r", "[B"), 0, BLOCK_SIZE);
    AesJob job;
    if (size % BLOCK_SIZE != 0 || !previous ||
        !start(&job, decrypts ? DECRYPT_CHAINED : ENCRYPT_EACH, cipher_of(mode), in, out, size))
        return ROUTINE_DECLINES;
    memcpy(&job.state, previous, BLOCK_SIZE);
    (decrypts ? run : encrypt_in_turn)(&job);
    memcpy(previous, &job.state, BLOCK_SIZE);
    return size;
}

ROUTINE(ROUTINE_TRIES, PROVIDER "CipherBlockChaining", "implEncrypt", "([BII[BI)I", encrypt_chained, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    return chain(mode, false, byte_span(input, from, size), size, byte_span(output, to, size));
}

ROUTINE(ROUTINE_TRIES, PROVIDER "CipherBlockChaining", "implDecrypt", "([BII[BI)I", decrypt_chained, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    return chain(mode, true, byte_span(input, from, size), size, byte_span(output, to, size));
}
