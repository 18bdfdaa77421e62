/* AES with its counter and chaining modes, and GHASH, by Nettle. */
#include "classlib-glue/routines/routines.h"

#include <endian.h>
#include <nettle/aes.h>
#include <nettle/cbc.h>
#include <nettle/ctr.h>
#include <nettle/gcm.h>
#include <nettle/memxor.h>
#include <string.h>
#include <sys/param.h>

#define PROVIDER "com/sun/crypto/provider/"
#define A_CIPHER "L" PROVIDER "SymmetricCipher;"

typedef struct Aes {
    union {
        struct aes128_ctx aes128;
        struct aes192_ctx aes192;
        struct aes256_ctx aes256;
    } keys;
    nettle_cipher_func *run;
} Aes;

#define USE_IF_SIZE_FITS(variant)                                                    \
    if (size == sizeof aes->keys.variant) {                                          \
        if (decrypts)                                                                \
            variant##_invert_key(&aes->keys.variant, &aes->keys.variant);            \
        aes->run = decrypts ? (nettle_cipher_func *)variant##_decrypt : (nettle_cipher_func *)variant##_encrypt; \
        return true;                                                                 \
    }

/* An AESCrypt has the same round keys for encrypting as Nettle has, with the bytes of each word the other way
 * round. Returns false for any other cipher. */
static bool load_aes(Ref cipher, bool decrypts, Aes *aes) {
    if (!cipher || object_class(ref_decode(cipher))->name != SYMBOL(PROVIDER "AESCrypt"))
        return false;
    const Array *both_ways = (Array *)ref_decode(FIELD_OF(Ref, cipher, "sessionK", "[[I"));
    const Array *schedule = both_ways ? (Array *)element_load(both_ways, 0) : NULL;
    size_t size = schedule ? (size_t)schedule->length * sizeof(uint32_t) : 0;
    if (size == 0 || size > sizeof aes->keys)
        return false;
    const uint32_t *words = (const uint32_t *)schedule->data;
    for (size_t i = 0; i < size / sizeof *words; i++)
        aes->keys.aes256.keys[i] = __builtin_bswap32(words[i]);
    USE_IF_SIZE_FITS(aes128)
    USE_IF_SIZE_FITS(aes192)
    USE_IF_SIZE_FITS(aes256)
    return false;
}

/* Nettle works in place, or between places that do not overlap. */
static bool are_usable(const uint8_t *in, const uint8_t *out, int32_t size) {
    return in && out && (in == out || in + size <= out || out + size <= in);
}

static int64_t one_block(Ref cipher, bool decrypts, const uint8_t *in, uint8_t *out) {
    Aes aes;
    uint8_t block[AES_BLOCK_SIZE];
    if (!in || !out || !load_aes(cipher, decrypts, &aes))
        return ROUTINE_DECLINES;
    aes.run(&aes.keys, sizeof block, block, in);
    memcpy(out, block, sizeof block);
    return 0;
}

ROUTINE(ROUTINE_WRITES, PROVIDER "AESCrypt", "implEncryptBlock", "([BI[BI)V", encrypt_block, Ref cipher,
        Ref input, int32_t from, Ref output, int32_t to) {
    return one_block(cipher, false, byte_span(input, from, AES_BLOCK_SIZE),
                     byte_span(output, to, AES_BLOCK_SIZE));
}

ROUTINE(ROUTINE_WRITES, PROVIDER "AESCrypt", "implDecryptBlock", "([BI[BI)V", decrypt_block, Ref cipher,
        Ref input, int32_t from, Ref output, int32_t to) {
    return one_block(cipher, true, byte_span(input, from, AES_BLOCK_SIZE),
                     byte_span(output, to, AES_BLOCK_SIZE));
}

static Ref cipher_of(Ref mode) {
    return FIELD_OF(Ref, mode, "embeddedCipher", A_CIPHER);
}

/* The mode keeps the last block of key stream, of which `used` bytes are spent. */
ROUTINE(ROUTINE_TRIES, PROVIDER "CounterMode", "implCrypt", "([BII[BI)I", crypt_by_counter, Ref mode,
        Ref input, int32_t from, int32_t size, Ref output, int32_t to) {
    const uint8_t *in = byte_span(input, from, size);
    uint8_t *out = byte_span(output, to, size);
    uint8_t *counter = byte_span(FIELD_OF(Ref, mode, "counter", "[B"), 0, AES_BLOCK_SIZE);
    uint8_t *stream = byte_span(FIELD_OF(Ref, mode, "encryptedCounter", "[B"), 0, AES_BLOCK_SIZE);
    int32_t *used = &FIELD_OF(int32_t, mode, "used", "I");
    uint32_t spent = (uint32_t)*used;
    Aes aes;
    if (!are_usable(in, out, size) || !counter || !stream || spent > AES_BLOCK_SIZE ||
        !load_aes(cipher_of(mode), false, &aes))
        return ROUTINE_DECLINES;
    size_t head = MIN((size_t)size, AES_BLOCK_SIZE - spent), tail = ((size_t)size - head) % AES_BLOCK_SIZE;
    size_t tail_start = (size_t)size - tail;
    memxor3(out, in, stream + spent, head);
    ctr_crypt(&aes.keys, aes.run, AES_BLOCK_SIZE, counter, tail_start - head, out + head, in + head);
    *used = (int32_t)(tail > 0 ? tail : spent + head);
    if (tail > 0) {
        memset(stream, 0, AES_BLOCK_SIZE);
        ctr_crypt(&aes.keys, aes.run, AES_BLOCK_SIZE, counter, AES_BLOCK_SIZE, stream, stream);
        memxor3(out + tail_start, in + tail_start, stream, tail);
    }
    return size;
}

static int64_t chain(Ref mode, bool decrypts, const uint8_t *in, int32_t size, uint8_t *out) {
    uint8_t *previous = byte_span(FIELD_OF(Ref, mode, "r", "[B"), 0, AES_BLOCK_SIZE);
    Aes aes;
    if (!are_usable(in, out, size) || size % AES_BLOCK_SIZE != 0 || !previous ||
        !load_aes(cipher_of(mode), decrypts, &aes))
        return ROUTINE_DECLINES;
    (decrypts ? cbc_decrypt : cbc_encrypt)(&aes.keys, aes.run, AES_BLOCK_SIZE, previous, (size_t)size, out,
                                           in);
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

/* The library keeps a block of GHASH as two big-endian longs. This turns either form into the other. */
static void swap_halves(uint64_t *to, const uint64_t *from) {
    to[0] = be64toh(from[0]);
    to[1] = be64toh(from[1]);
}

/* Nettle gets its hash key from a cipher; this one just answers with the key that it is given. */
static void give_key(const void *key, size_t size, uint8_t *out, const uint8_t *in) {
    memcpy(out, key, size);
}

ROUTINE(ROUTINE_WRITES, PROVIDER "GHASH", "processBlocks", "([BII[J[J)V", ghash_blocks, Ref data,
        int32_t from, int32_t count, Ref state, Ref subkey) {
    if (count <= 0)
        return 0;
    size_t size = (size_t)count * GCM_BLOCK_SIZE;
    const uint8_t *blocks = byte_span(data, from, (int64_t)size);
    uint64_t *sum = array_span(state, 0, GCM_BLOCK_SIZE, 0),
             *key_halves = array_span(subkey, 0, GCM_BLOCK_SIZE, 0);
    if (!blocks || !sum || !key_halves)
        return ROUTINE_DECLINES;
    uint64_t key_bytes[2];
    struct gcm_key key;
    struct gcm_ctx context = {0};
    swap_halves(key_bytes, key_halves);
    gcm_set_key(&key, key_bytes, give_key);
    swap_halves(context.x.u64, sum);
    gcm_update(&context, &key, size, blocks);
    swap_halves(sum, context.x.u64);
    return 0;
}
