/* Writing the format HPROF 1.0.2: big-endian records, each with a tag and a length. Objects, classes and
 * roots are items within segment records. An object's id is its address. Readers expect the names first, then
 * the list of classes, the stack traces, and the segments. */
#pragma once

#include "classlib-glue/dumps/dump_file.h"
#include "vm/object/value.h"

#include <endian.h>
#include <string.h>

typedef enum RecordTag {
    RECORD_NAME = 0x01,
    RECORD_CLASS = 0x02,
    RECORD_FRAME = 0x04,
    RECORD_TRACE = 0x05,
    RECORD_SEGMENT = 0x1c,
    RECORD_END = 0x2c,
} RecordTag;

typedef enum ItemTag {
    ITEM_ROOT_JNI_GLOBAL = 0x01,
    ITEM_ROOT_JNI_LOCAL = 0x02,
    ITEM_ROOT_JAVA_FRAME = 0x03,
    ITEM_ROOT_NATIVE_STACK = 0x04,
    ITEM_ROOT_STICKY_CLASS = 0x05,
    ITEM_ROOT_MONITOR = 0x07,
    ITEM_ROOT_THREAD = 0x08,
    ITEM_CLASS = 0x20,
    ITEM_INSTANCE = 0x21,
    ITEM_OBJECT_ARRAY = 0x22,
    ITEM_PRIMITIVE_ARRAY = 0x23,
    ITEM_ROOT_UNKNOWN = 0xff,
} ItemTag;

enum {
    ID_SIZE = 8,
    EMPTY_TRACE = 1, /* The number of the trace that stands for where an object was allocated. */
};

/* An item and its tag must fit a record. */
#define MAX_ITEM_SIZE (UINT32_MAX - 1)

typedef struct Hprof {
    DumpFile *file;
    uint8_t *at, *end; /* The room in the file's block. */
    uint8_t
        *segment_start; /* Of the items in that block, if their segment's length is yet to be filled in. */
    bool has_failed;    /* What is written from then on is dropped. */
    struct NameId *names;
} Hprof;

Hprof hprof_begin(DumpFile *file);
void hprof_end(Hprof *hprof);

/* After either, exactly `size` bytes must be put. */
void hprof_record(Hprof *hprof, RecordTag tag, size_t size);
void hprof_item(Hprof *hprof, ItemTag tag, size_t size);

/* The id of a name. Its first use writes its record, so all are used once before any other record. */
uint64_t hprof_name(Hprof *hprof, const char *text);

/* The format's code for the type, and the size of a value in the file. */
uint8_t hprof_type(JavaType type);

static inline size_t hprof_size(JavaType type) {
    return type == TYPE_REFERENCE ? ID_SIZE : 1 << type_size_shift(type);
}

/* Starts on the next block. */
void hprof_flush(Hprof *hprof);

/* Puts the low `size` bytes. */
static inline void hprof_put(Hprof *hprof, uint64_t number, size_t size) {
    if (UNLIKELY((size_t)(hprof->end - hprof->at) < sizeof number))
        hprof_flush(hprof);
    uint64_t bytes = htobe64(number << 8 * (sizeof number - size));
    memcpy(hprof->at, &bytes, sizeof bytes);
    hprof->at += size;
}

static inline void hprof_put_id(Hprof *hprof, const void *address) {
    hprof_put(hprof, (uintptr_t)address, ID_SIZE);
}

/* Puts an array's elements. */
void hprof_put_elements(Hprof *hprof, JavaType type, const void *elements, size_t count);
