#include "vm/query/wire.h"

#include "vm/support/containers.h"

#include <string.h>

static void require_bytes(const Wire *wire, size_t size) {
    if (size > (size_t)(wire->end - wire->next))
        fatal("the recording is malformed");
}

void wire_bytes(Wire *wire, void *bytes, size_t size) {
    if (size == 0)
        return;
    if (!wire->is_reading) {
        memcpy(arraddnptr(wire->written, size), bytes, size);
        return;
    }
    require_bytes(wire, size);
    memcpy(bytes, wire->next, size);
    wire->next += size;
}

void *wire_block(Wire *wire, const void *block, size_t size) {
    uint8_t is_present = !wire->is_reading && block;
    WIRE_VALUE(wire, is_present);
    if (!is_present)
        return NULL;
    if (wire->is_reading) {
        require_bytes(wire, size);
        block = checked_calloc(size + 1, 1); /* The extra byte ends a text. */
    }
    wire_bytes(wire, (void *)block, size);
    return (void *)block;
}

void *wire_sized_block(Wire *wire, const void *block, size_t *size) {
    uint32_t short_size = (uint32_t)*size;
    WIRE_VALUE(wire, short_size);
    *size = short_size;
    return wire_block(wire, block, *size);
}

char *wire_text(Wire *wire, const char *text) {
    size_t length = !wire->is_reading && text ? strlen(text) : 0;
    return wire_sized_block(wire, text, &length);
}
