/* The compression functions of message digests, by Nettle. */
#include "classlib-glue/routines/routines.h"

#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <string.h>

#define PROVIDER "sun/security/provider/"

static int64_t compress_with(void (*compress)(uint32_t *, const uint8_t *), uint32_t *state,
                             const uint8_t *block) {
    if (!state || !block)
        return ROUTINE_DECLINES;
    compress(state, block);
    return 0;
}

ROUTINE(ROUTINE_WRITES, PROVIDER "MD5", "implCompress0", "([BI)V", md5_block, Ref digest, Ref data,
        int32_t from) {
    return compress_with(nettle_md5_compress,
                         array_span(FIELD_OF(Ref, digest, "state", "[I"), 0, MD5_DIGEST_SIZE, 0),
                         byte_span(data, from, MD5_BLOCK_SIZE));
}

ROUTINE(ROUTINE_WRITES, PROVIDER "SHA", "implCompress0", "([BI)V", sha1_block, Ref digest, Ref data,
        int32_t from) {
    return compress_with(nettle_sha1_compress,
                         array_span(FIELD_OF(Ref, digest, "state", "[I"), 0, SHA1_DIGEST_SIZE, 0),
                         byte_span(data, from, SHA1_BLOCK_SIZE));
}

/* Nettle has no compression function for these, but a context with nothing buffered does just that. */
#define DEFINE_SHA2(algorithm, class_name, state_descriptor)                                                  \
    ROUTINE(ROUTINE_WRITES, PROVIDER class_name, "implCompress0", "([BI)V", algorithm##_block, Ref digest, Ref data, int32_t from) { \
        struct algorithm##_ctx context;                                                                       \
        void *state = array_span(FIELD_OF(Ref, digest, "state", state_descriptor), 0, sizeof context.state, 0); \
        const uint8_t *block = byte_span(data, from, sizeof context.block);                                   \
        if (!state || !block)                                                                                 \
            return ROUTINE_DECLINES;                                                                          \
        algorithm##_init(&context);                                                                           \
        memcpy(context.state, state, sizeof context.state);                                                   \
        algorithm##_update(&context, sizeof context.block, block);                                            \
        memcpy(state, context.state, sizeof context.state);                                                   \
        return 0;                                                                                             \
    }

DEFINE_SHA2(sha256, "SHA2", "[I")
DEFINE_SHA2(sha512, "SHA5", "[J")
