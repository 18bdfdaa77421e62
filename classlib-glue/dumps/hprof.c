/* Small items share a segment, which ends with its block, so its length can be filled in before it is
 * written. An item that fits no block has a segment to itself, whose length is known beforehand. */
#include "classlib-glue/dumps/hprof.h"

#include "vm/support/clock.h"
#include "vm/support/containers.h"

#include <sys/param.h>

enum {
    RECORD_HEADER_SIZE = 9,
    SPARE = sizeof(uint64_t), /* With this much room beyond an item, hprof_put starts no block within it. */
};

typedef struct NameId {
    char *key;
    uint64_t value;
} NameId;

static void close_segment(Hprof *hprof) {
    if (!hprof->segment_start)
        return;
    uint32_t size = htobe32((uint32_t)(hprof->at - hprof->segment_start));
    memcpy(hprof->segment_start - sizeof size, &size, sizeof size);
    hprof->segment_start = NULL;
}

static void take_block(Hprof *hprof) {
    hprof->at = dump_file_block(hprof->file);
    hprof->end = hprof->at + DUMP_BLOCK_SIZE;
}

void hprof_flush(Hprof *hprof) {
    close_segment(hprof);
    hprof->has_failed = !dump_file_submit(hprof->file, DUMP_BLOCK_SIZE - (size_t)(hprof->end - hprof->at));
    take_block(hprof);
}

Hprof hprof_begin(DumpFile *file) {
    static const char format[] = "JAVA PROFILE 1.0.2";
    Hprof hprof = {file};
    sh_new_arena(hprof.names);
    take_block(&hprof);
    hprof_put_elements(&hprof, TYPE_BYTE, format, sizeof format);
    hprof_put(&hprof, ID_SIZE, 4);
    hprof_put(&hprof, (uint64_t)epoch_milliseconds(), 8);
    return hprof;
}

void hprof_end(Hprof *hprof) {
    hprof_record(hprof, RECORD_END, 0);
    hprof_flush(hprof);
    shfree(hprof->names);
}

void hprof_record(Hprof *hprof, RecordTag tag, size_t size) {
    close_segment(hprof);
    hprof_put(hprof, tag, 1);
    hprof_put(hprof, 0, 4); /* Microseconds since the time in the file's header. */
    hprof_put(hprof, size, 4);
}

void hprof_item(Hprof *hprof, ItemTag tag, size_t size) {
    size_t needed = RECORD_HEADER_SIZE + 1 + size + SPARE;
    if (needed > DUMP_BLOCK_SIZE) {
        hprof_record(hprof, RECORD_SEGMENT, 1 + size);
    } else {
        if (needed > (size_t)(hprof->end - hprof->at))
            hprof_flush(hprof);
        if (!hprof->segment_start) {
            hprof_record(hprof, RECORD_SEGMENT, 0);
            hprof->segment_start = hprof->at;
        }
    }
    hprof_put(hprof, tag, 1);
}

uint64_t hprof_name(Hprof *hprof, const char *text) {
    uint64_t id = shget(hprof->names, text);
    if (id)
        return id;
    id = shlenu(hprof->names) + 1;
    shput(hprof->names, text, id);
    hprof_record(hprof, RECORD_NAME, ID_SIZE + strlen(text));
    hprof_put(hprof, id, ID_SIZE);
    hprof_put_elements(hprof, TYPE_BYTE, text, strlen(text));
    return id;
}

uint8_t hprof_type(JavaType type) {
    static const uint8_t codes[TYPE_COUNT] = {
        [TYPE_REFERENCE] = 2, [TYPE_BOOLEAN] = 4, [TYPE_CHAR] = 5, [TYPE_FLOAT] = 6, [TYPE_DOUBLE] = 7,
        [TYPE_BYTE] = 8,      [TYPE_SHORT] = 9,   [TYPE_INT] = 10, [TYPE_LONG] = 11,
    };
    return codes[type];
}

static void convert_elements(uint8_t *to, JavaType type, const void *from, size_t count) {
#define CONVERT(From, To, expression)                     \
    for (size_t i = 0; i < count; i++) {                  \
        To element = ((const From *)from)[i];             \
        element = expression;                             \
        memcpy(to + i * sizeof(To), &element, sizeof(To)); \
    }
    if (type == TYPE_REFERENCE)
        CONVERT(Ref, uint64_t, htobe64(element << REF_SHIFT))
    else if (hprof_size(type) == 8)
        CONVERT(uint64_t, uint64_t, htobe64(element))
    else if (hprof_size(type) == 4)
        CONVERT(uint32_t, uint32_t, htobe32(element))
    else if (hprof_size(type) == 2)
        CONVERT(uint16_t, uint16_t, htobe16(element))
    else
        memcpy(to, from, count);
}

void hprof_put_elements(Hprof *hprof, JavaType type, const void *elements, size_t count) {
    size_t size = hprof_size(type);
    while (count > 0 && !hprof->has_failed) {
        size_t part = MIN(count, (size_t)(hprof->end - hprof->at) / size);
        convert_elements(hprof->at, type, elements, part);
        hprof->at += part * size;
        elements = (const char *)elements + (part << type_size_shift(type));
        count -= part;
        if (count > 0)
            hprof_flush(hprof);
    }
}
