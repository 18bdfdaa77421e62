/* The compression functions of message digests, by Nettle. */
#include "classlib-glue/routines/routines.h"

#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <string.h>

#define PROVIDER "sun/security/provider/"

/* Longer input would hold up a safepoint, and goes block by block. */
enum { MAX_BYTES_AT_ONCE = 1 << 20 };

/* Nettle has no compression function for most, but a context with nothing buffered does just that.
 * The function returns false if the state or the blocks are not there. */
#define DEFINE_DIGEST(algorithm, class_name, state_descriptor)                                                 \
    static bool algorithm##_blocks(Ref digest, Ref data, int32_t from, int64_t size) {                         \
        struct algorithm##_ctx context;                                                                        \
        void *state = array_span(FIELD_OF(Ref, digest, "state", state_descriptor), 0, sizeof context.state, 0); \
        const uint8_t *blocks = byte_span(data, from, size);                                                   \
        if (!state || !blocks)                                                                                 \
            return false;                                                                                      \
        algorithm##_init(&context);                                                                            \
        memcpy(context.state, state, sizeof context.state);                                                    \
        algorithm##_update(&context, (size_t)size, blocks);                                                    \
        memcpy(state, context.state, sizeof context.state);                                                    \
        return true;                                                                                           \
    }                                                                                                          \
    ROUTINE(ROUTINE_WRITES, PROVIDER class_name, "implCompress0", "([BI)V", algorithm##_block, Ref digest, Ref data, int32_t from) { \
        return algorithm##_blocks(digest, data, from, sizeof(struct algorithm##_ctx){}.block) ? 0 : ROUTINE_DECLINES; \
    }

DEFINE_DIGEST(md5, "MD5", "[I")
DEFINE_DIGEST(sha1, "SHA", "[I")
DEFINE_DIGEST(sha256, "SHA2", "[I")
DEFINE_DIGEST(sha512, "SHA5", "[J")

/* Compresses each block that starts at or before `last`, and returns where the next would start. */
ROUTINE(ROUTINE_TRIES, PROVIDER "DigestBase", "implCompressMultiBlock0", "([BII)I", compress_blocks,
        Ref digest, Ref data, int32_t from, int32_t last) {
    const Class *class = object_class(ref_decode(digest));
    bool (*compress)(Ref digest, Ref data, int32_t from, int64_t size) =
        class->super->name == SYMBOL(PROVIDER "SHA2")   ? sha256_blocks
        : class->super->name == SYMBOL(PROVIDER "SHA5") ? sha512_blocks
        : class->name == SYMBOL(PROVIDER "SHA")         ? sha1_blocks
        : class->name == SYMBOL(PROVIDER "MD5")         ? md5_blocks
                                                        : NULL;
    int64_t block_size = compress == sha512_blocks ? SHA512_BLOCK_SIZE : SHA256_BLOCK_SIZE;
    int64_t size = (((int64_t)last - from) / block_size + 1) * block_size;
    if (!compress || last < from || size > MAX_BYTES_AT_ONCE || !compress(digest, data, from, size))
        return ROUTINE_DECLINES;
    return from + size;
}
