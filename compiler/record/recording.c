/* The file is a header, which is the same in all builds, and then the members, packed by zlib. */
#include "compiler/record/recording.h"

#include "vm/query/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>
#include <zlib.h>

#define MAGIC "\x7fLungo compile\n"

enum { MAX_UNPACKED_SIZE = 1 << 30 };

extern const uint64_t recording_build_id; /* From cmake/make-recording-id. */

typedef struct Header {
    char magic[sizeof MAGIC];
    uint32_t header_checksum; /* Of the rest of the header. */
    uint32_t packed_checksum;
    uint32_t packed_size, unpacked_size;
    uint64_t build_id;
} Header;

static uint32_t checksum(const void *bytes, size_t size) {
    return (uint32_t)crc32_z(0, bytes, size);
}

static uint32_t header_checksum(const Header *header) {
    return checksum(&header->packed_checksum, sizeof *header - offsetof(Header, packed_checksum));
}

static void wire_settings(Wire *wire, Setting **settings) {
    uint8_t count = (uint8_t)arrlenu(*settings);
    WIRE_VALUE(wire, count);
    for (uint8_t i = 0; i < count; i++) {
        if (wire->is_reading)
            arrput(*settings, (Setting){0});
        Setting *setting = &(*settings)[i];
        setting->flag = wire_text(wire, setting->flag);
        setting->value = wire_text(wire, setting->value);
    }
}

/* The request goes member by member, since it belongs to the builder. */
static void wire_recording(Wire *wire, Recording *recording) {
    WIRE_VALUE(wire, recording->request.method);
    WIRE_VALUE(wire, recording->request.loop_position);
    WIRE_VALUE(wire, recording->request.tier);
    WIRE_VALUE(wire, recording->request.counts);
    WIRE_VALUE(wire, recording->request.speculates);
    WIRE_VALUE(wire, recording->hoisting);
    WIRE_VALUE(wire, recording->keeps_origins);
    WIRE_VALUE(wire, recording->keeps_positions);
    wire_settings(wire, &recording->settings);
    recording->log = wire_sized_block(wire, recording->log, &recording->log_size);
    recording->llvm_ir = wire_text(wire, recording->llvm_ir);
}

static bool replace_contents(int file, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(pwrite(file, bytes + done, size - done, (off_t)done));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return ftruncate(file, (off_t)size) == 0;
}

static bool pack_into(int file, const uint8_t *bytes, size_t size) {
    if (size > MAX_UNPACKED_SIZE) {
        errno = EFBIG;
        return false;
    }
    uLongf packed_size = compressBound(size);
    Header *header = checked_calloc(1, sizeof *header + packed_size);
    uint8_t *packed = (uint8_t *)(header + 1);
    if (compress2(packed, &packed_size, bytes, size, Z_BEST_SPEED) != Z_OK)
        fatal("out of native memory for a recording");
    *header = (Header){MAGIC, .packed_checksum = checksum(packed, packed_size),
                       .packed_size = (uint32_t)packed_size, .unpacked_size = (uint32_t)size,
                       .build_id = recording_build_id};
    header->header_checksum = header_checksum(header);
    bool is_written = replace_contents(file, (uint8_t *)header, sizeof *header + packed_size);
    free(header);
    return is_written;
}

bool recording_write(int file, Recording *recording) {
    Wire wire = {0};
    wire_recording(&wire, recording);
    bool is_written = pack_into(file, wire.written, arrlenu(wire.written));
    arrfree(wire.written);
    return is_written;
}

bool recording_is_in(const void *bytes, size_t size) {
    return size > 0 && memcmp(bytes, MAGIC, MIN(size, sizeof MAGIC)) == 0;
}

const char *recording_read(const void *bytes, size_t size, Recording *recording) {
    static const char is_cut[] = "the recording is cut short", is_damaged[] = "the recording is damaged";
    Header header;
    if (size < sizeof header)
        return is_cut;
    memcpy(&header, bytes, sizeof header);
    if (header.header_checksum != header_checksum(&header) || header.unpacked_size > MAX_UNPACKED_SIZE)
        return is_damaged;
    if (header.build_id != recording_build_id)
        return "the recording is from another build of Lungo; use that build's lungo-opt, or record again";

    const uint8_t *packed = (const uint8_t *)bytes + sizeof header;
    size_t packed_size = size - sizeof header;
    if (packed_size < header.packed_size)
        return is_cut;
    if (packed_size > header.packed_size || header.packed_checksum != checksum(packed, packed_size))
        return is_damaged;

    uLongf unpacked_size = header.unpacked_size;
    uint8_t *unpacked = checked_calloc(unpacked_size + 1, 1);
    bool is_whole = uncompress(unpacked, &unpacked_size, packed, packed_size) == Z_OK;
    if (is_whole) {
        Wire wire = wire_reading(unpacked, unpacked_size);
        *recording = (Recording){0};
        wire_recording(&wire, recording);
    }
    free(unpacked);
    return is_whole ? NULL : is_damaged;
}
