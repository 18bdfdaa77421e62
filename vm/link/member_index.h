/* Sorted indices of members by signature, for the few classes in which a scan would make linking quadratic.
 * Each is built on first use, is thread-safe, and lasts as long as its class. */
#pragma once

#include "vm/link/class.h"

/* Up to this many members, or interfaces, are scanned. */
enum { MAX_SCANNED_MEMBERS = 512, MAX_SCANNED_INTERFACES = 64 };

typedef enum IndexKind {
    INDEX_FIELDS,
    INDEX_METHODS,
    INDEX_INTERFACE_METHODS, /* Those of all_interfaces. A position is that of the interface. */
    INDEX_KIND_COUNT,
} IndexKind;

typedef struct IndexEntry {
    const Symbol *name, *descriptor;
    uint32_t position;
} IndexEntry;

/* By ascending position. */
typedef struct IndexMatches {
    const IndexEntry *first, *end;
} IndexMatches;

IndexMatches member_index_find(const Class *class, IndexKind kind, const Symbol *name,
                               const Symbol *descriptor);
