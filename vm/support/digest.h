/* The first 128 bits of SHA-256. What is kept between runs is named and checked by these. */
#pragma once

#include "vm/support/basics.h"

#include <nettle/sha2.h>
#include <string.h>

typedef struct Digest {
    uint8_t bytes[16];
} Digest;

typedef struct Digester {
    struct sha256_ctx state;
} Digester;

static inline Digester digester_new(void) {
    Digester digester;
    sha256_init(&digester.state);
    return digester;
}

static inline void digester_add(Digester *digester, const void *bytes, size_t size) {
    sha256_update(&digester->state, size, bytes);
}

#define DIGESTER_ADD_VALUE(digester, value) digester_add(digester, &(value), sizeof(value))

static inline Digest digester_finish(Digester *digester) {
    Digest digest;
    sha256_digest(&digester->state, sizeof digest.bytes, digest.bytes);
    return digest;
}

static inline bool digests_are_equal(Digest one, Digest other) {
    return memcmp(one.bytes, other.bytes, sizeof one.bytes) == 0;
}
