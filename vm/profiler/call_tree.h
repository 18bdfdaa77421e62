/* The samples, as a tree of calls in memory of a fixed size. It holds copies of names and no pointer into the
 * VM, so classes and code may go. One thread adds at a time, perhaps in a signal handler. Entries are only
 * appended, so any thread may read them meanwhile. */
#pragma once

#include "vm/support/basics.h"

typedef enum __attribute__((packed)) RunKind {
    RUNS_INTERPRETED,
    RUNS_QUICK,
    RUNS_PEAK,
    RUNS_INLINED,
    RUNS_NATIVE,
    RUNS_IN_VM,
    RUN_KIND_COUNT,
} RunKind;

/* What a frame is called. */
typedef struct FrameLabel {
    const void *address; /* In a library, and to be named later; or NULL. */
    RunKind kind;
    char name[];
} FrameLabel;

/* The first is the root. A node comes after its caller. */
typedef struct CallNode {
    uint32_t caller, label;
    _Atomic uint64_t samples; /* Without those of its callees. */
} CallNode;

/* Before all else, and with no reader or writer at work. */
void call_tree_clear(void);

/* These return a label's id, or 0 if there is no room. `class_name` may be NULL. */
uint32_t call_tree_name(RunKind kind, const char *class_name, const char *name);
uint32_t call_tree_address(RunKind kind, const void *address);

/* The labels go from the newest frame to the oldest. */
void call_tree_add(const uint32_t *labels, size_t depth, uint32_t samples);

typedef struct CallTree {
    const CallNode *nodes;
    uint32_t node_count;
    uint64_t samples;
    uint64_t unplaced_samples; /* Of those, the ones whose stacks found no room. */
} CallTree;

CallTree call_tree(void);
const FrameLabel *call_tree_label(uint32_t id);
