/* The records that one program keeps between runs, in one file of the cache folder. The file is bound to the
 * VM's build, the JDK, the processor and the flags, and is only ever replaced whole. The store does not look
 * into a record. Thread-safe; nothing here reaches a safepoint. */
#pragma once

#include "vm/support/digest.h"

typedef enum __attribute__((packed)) RecordKind { RECORD_CODE, RECORD_PROFILE } RecordKind;

/* A key has up to this many records of code, and one of a profile. */
enum { MAX_CODE_VERSIONS = 3 };

/* Whether this run's flags allow a cache of code. Touches no file. */
bool store_is_wanted(void);

/* The first call reads the index. False if nothing can be read or written in this run. */
bool store_open(void);

/* Whether records that are added can be expected to reach the disk. */
bool store_is_writable(void);

/* One of the records that the file had when it was opened. Those added since are for later runs. */
typedef struct StoredRecord StoredRecord;

/* Fills in the key's records, the newest first, and returns how many there are. Quick, and takes no lock. */
size_t store_find(Digest key, StoredRecord *found[MAX_CODE_VERSIONS]);

/* The bytes, checked, and released with free(). NULL if they are damaged; the record is then dropped. */
void *store_read(StoredRecord *record, size_t *size);

/* A record that was used is a hit, and outlasts those that were not. A stale one is dropped. */
void store_mark_used(StoredRecord *record);
void store_mark_stale(StoredRecord *record);

/* Copies the bytes. Each record of code that is added counts as a miss. `label` is for the listing. */
void store_add(Digest key, RecordKind kind, const char *label, const void *bytes, size_t size);

/* These write the file, if there is anything new. The first does so only when the last time is long enough
 * ago; it is for the compiler's threads, in the safe state. */
void store_save_if_due(void);
void store_save(void);
