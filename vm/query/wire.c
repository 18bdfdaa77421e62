#include "vm/query/wire.h"

#include "vm/support/containers.h"

#include <string.h>

static void require_bytes(const Wire *wire, size_t size) {
    if (size > (size_t)(wire->end - wire->next))
        fatal("a recording or a cached record is malformed");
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

uint64_t wire_number(Wire *wire, uint64_t number) {
    enum { MORE = 0x80, BITS = 7 };
    uint64_t passed = 0;
    for (unsigned shift = 0;; shift += BITS, number >>= BITS) {
        uint8_t byte = number < MORE ? (uint8_t)number : (uint8_t)number | MORE;
        WIRE_VALUE(wire, byte);
        passed |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE)
            return passed;
    }
}

bool wire_expect(Wire *wire, const void *bytes, size_t size) {
    if (!wire->is_reading)
        wire_bytes(wire, (void *)bytes, size);
    else if (size <= (size_t)(wire->end - wire->next) && memcmp(wire->next, bytes, size) == 0)
        wire->next += size;
    else
        return false;
    return true;
}

const void *wire_borrowed(Wire *wire, const void *block, size_t *size) {
    *size = wire_number(wire, wire->is_reading ? 0 : *size);
    if (!wire->is_reading) {
        wire_bytes(wire, (void *)block, *size);
        return block;
    }
    require_bytes(wire, *size);
    wire->next += *size;
    return wire->next - *size;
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
