#include "classlib-glue/counters/counter_area.h"

#include "vm/support/fatal.h"
#include "vm/support/prefix.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

typedef struct Prologue {
    uint8_t magic[4];
    uint8_t is_little_endian, major_version, minor_version, is_ready;
    int32_t used, overflow;
    int64_t modified_at;
    int32_t first_entry, entry_count;
} Prologue;

/* The name and the value follow. Offsets are from the start of the entry. */
typedef struct Entry {
    int32_t size, name_offset, element_count; /* A number has no elements. */
    uint8_t type, is_supported, units, variability;
    int32_t value_offset;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static union {
    Prologue prologue;
    uint8_t bytes[COUNTER_AREA_SIZE];
} area;

static void begin_area(void) {
    area.prologue = (Prologue){.magic = {0xca, 0xfe, 0xc0, 0xc0},
                               .is_little_endian = true,
                               .major_version = 2,
                               .is_ready = true,
                               .used = sizeof(Prologue),
                               .first_entry = sizeof(Prologue)};
}

static bool has_stable_name(const char *name) {
    return starts_with(name, "java.") || starts_with(name, "com.sun.");
}

/* `room` is at least `length`, and the rest of it is zero. */
static void *add_entry(Entry entry, const char *name, const void *value, size_t length, size_t room) {
    size_t value_offset = align_up(sizeof entry + strlen(name) + 1, sizeof(int64_t));
    size_t size = align_up(value_offset + room, sizeof(int64_t));
    entry.size = (int32_t)size;
    entry.name_offset = sizeof entry;
    entry.value_offset = (int32_t)value_offset;
    entry.is_supported = has_stable_name(name);

    pthread_mutex_lock(&lock);
    Prologue *prologue = &area.prologue;
    if (!prologue->is_ready)
        begin_area();
    bool fits = size <= sizeof area - (size_t)prologue->used;
    uint8_t *start = fits ? area.bytes + prologue->used : checked_calloc(1, size);
    memcpy(start + value_offset, value, length);
    memcpy(start + sizeof entry, name, strlen(name) + 1);
    memcpy(start, &entry, sizeof entry);
    *(fits ? &prologue->used : &prologue->overflow) += entry.size;
    prologue->entry_count += fits;
    pthread_mutex_unlock(&lock);
    return start + value_offset;
}

int64_t *counter_add_number(const char *name, Variability variability, Units units, int64_t value) {
    Entry entry = {.type = 'J', .units = units, .variability = variability};
    return add_entry(entry, name, &value, sizeof value, sizeof value);
}

char *counter_add_text(const char *name, Variability variability, const char *text, size_t length,
                       size_t room) {
    room = MAX(room, 1);
    Entry entry = {
        .element_count = (int32_t)room, .type = 'B', .units = UNITS_STRING, .variability = variability};
    return add_entry(entry, name, text, MIN(length, room), room);
}

uint8_t *counter_area(void) {
    return area.bytes;
}

size_t counter_area_used(void) {
    pthread_mutex_lock(&lock);
    size_t used = (size_t)area.prologue.used;
    pthread_mutex_unlock(&lock);
    return used;
}
