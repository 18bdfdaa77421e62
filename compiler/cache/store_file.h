/* The format of a file of records:
 *
 *     header | index, sorted by key and then the newest first | for each entry, its bytes and its label
 *
 * The header's checksum covers the index's, and an entry's covers its key, so nothing that is read can be
 * damaged or belong elsewhere. The checksums are against accidents; the folder keeps other people out. */
#pragma once

#include "compiler/cache/store.h"
#include "compiler/cache/store_identity.h"

#include <stdio.h>

enum { MAX_LABEL_SIZE = 1024, PROGRAM_NAME_ROOM = 256 };

typedef struct StoreHeader {
    char magic[8];
    Digest file, environment;
    char program[PROGRAM_NAME_ROOM];
    uint32_t size, count, index_checksum, checksum;
} StoreHeader;

typedef struct StoreEntry {
    Digest key;
    uint32_t offset, size, checksum;
    uint16_t label_size;
    uint16_t kind; /* A RecordKind. */
} StoreEntry;

/* All zeros is a file with no records. */
typedef struct StoreFile {
    int descriptor;
    StoreHeader header;
    StoreEntry *entries;
} StoreFile;

/* Takes over the descriptor, which may be -1. What is not a sound file of that name has no records. */
StoreFile store_file_open(int descriptor, size_t size, Digest name);
void store_file_close(StoreFile *file);

/* The index of the first entry whose key is not less than this one. */
uint32_t store_file_search(const StoreFile *file, Digest key);

/* The bytes, followed by the label and a zero; released with free(). NULL if they are damaged. */
char *store_file_read(const StoreFile *file, const StoreEntry *entry);

/* A record for the next file. */
typedef struct StoreRecord {
    StoreEntry entry;
    char *contents; /* The bytes and the label. NULL if they lie in the last file, at the entry's offset. */
    uint8_t idle_runs;
} StoreRecord;

/* Its contents are released with free(). */
StoreRecord store_record_new(Digest key, RecordKind kind, const char *label, const void *bytes,
                             uint32_t size);

/* The room that an entry takes in a file, with its contents. */
size_t store_entry_room(const StoreEntry *entry);
bool store_entries_are_alike(const StoreEntry *one, const StoreEntry *other);

static inline int store_compare_keys(Digest one, Digest other) {
    return memcmp(one.bytes, other.bytes, sizeof one.bytes);
}

/* The header and index for these records, which are in order and take less than 4 GB. It has no descriptor.
 */
StoreFile store_file_plan(const StoreIdentity *identity, const StoreRecord *records, uint32_t count);
bool store_file_write(FILE *out, const StoreFile *plan, const StoreRecord *records, const StoreFile *last);

uint32_t store_checksum(uint32_t so_far, const void *bytes, size_t size);
