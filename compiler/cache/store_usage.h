/* What runs have made of a file's records. It lies in a small file of its own, so that a run which adds
 * nothing copies nothing. Losing it only makes every record look new. */
#pragma once

#include "compiler/cache/store_file.h"

/* As a number of idle runs: the record is of no more use, and the next file will not have it. */
enum { RECORD_IS_DROPPED = UINT8_MAX };

typedef struct StoreUsage {
    uint32_t checksum;
    uint32_t file_checksum; /* Of the header of the file that this is about. */
    uint32_t hits, misses;  /* Of the last run that had either. */
    uint8_t idle_runs[];    /* For each entry: the runs in a row that added to the file and did not use it. */
} StoreUsage;

/* Each is released with free(). The second is all zeros too, unless something sound is known. */
StoreUsage *store_usage_new(const StoreFile *file);
StoreUsage *store_usage_read(const StoreFile *file);

void store_usage_write(const StoreFile *file, StoreUsage *usage);
