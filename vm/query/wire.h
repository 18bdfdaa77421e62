/* Values as bytes, for a reader of the same build. Each function either writes its value or fills it in, as
 * the wire has it, so a format is described once for both directions. What is read is allocated with malloc.
 */
#pragma once

#include "vm/support/basics.h"

/* A zeroed one is ready for writing. */
typedef struct Wire {
    uint8_t *written; /* An stb_ds array. */
    bool is_reading;
    const uint8_t *next, *end;
} Wire;

static inline Wire wire_reading(const void *bytes, size_t size) {
    return (Wire){.is_reading = true, .next = bytes, .end = (const uint8_t *)bytes + size};
}

/* Reading past the end is fatal. */
void wire_bytes(Wire *wire, void *bytes, size_t size);
#define WIRE_VALUE(wire, value) wire_bytes(wire, &(value), sizeof(value))

/* Takes few bytes if the number is small. Returns what was written or read. */
uint64_t wire_number(Wire *wire, uint64_t number);

/* Writes the bytes, or returns whether the next are the same, and if so moves past them. */
bool wire_expect(Wire *wire, const void *bytes, size_t size);

/* What is read stays in the wire's bytes. */
const void *wire_borrowed(Wire *wire, const void *block, size_t *size);

/* These take what is to be written, and return that or what was read. Either may be NULL. */
void *wire_block(Wire *wire, const void *block, size_t size);
void *wire_sized_block(Wire *wire, const void *block, size_t *size);
char *wire_text(Wire *wire, const char *text);
