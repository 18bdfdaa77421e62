/* Labels and nodes are found through hash tables with linear probing, which are never more than half full. */
#include "vm/profiler/call_tree.h"

#include "vm/support/containers.h"

#include <string.h>

enum { MAX_NODES = 1 << 20, MAX_LABELS = 1 << 17, LABEL_BYTES = 8 << 20 };

typedef struct Tables {
    CallNode nodes[MAX_NODES];
    uint32_t node_index[2 * MAX_NODES], label_index[2 * MAX_LABELS];
    _Alignas(FrameLabel) char labels[LABEL_BYTES]; /* A label's id is its offset. */
    uint32_t label_count, label_end;
    _Atomic uint32_t node_count;
    _Atomic uint64_t samples, unplaced_samples;
} Tables;

static Tables *tables; /* Pages that are never touched cost nothing. */

void call_tree_clear(void) {
    free(tables);
    tables = checked_calloc(1, sizeof *tables);
    tables->node_count = 1;
    tables->label_end = sizeof(FrameLabel);
}

const FrameLabel *call_tree_label(uint32_t id) {
    return (const FrameLabel *)&tables->labels[id];
}

static bool is_same_label(const FrameLabel *one, const FrameLabel *other) {
    return one->kind == other->kind && one->address == other->address && strcmp(one->name, other->name) == 0;
}

/* The label is built after the last one, and stays there if it is new. */
static uint32_t find_label(RunKind kind, const void *address, const char *class_name, const char *name) {
    size_t size = offsetof(FrameLabel, name) + (class_name ? strlen(class_name) + 1 : 0) + strlen(name) + 1;
    if (tables->label_end + size > LABEL_BYTES)
        return 0;
    FrameLabel *label = (FrameLabel *)call_tree_label(tables->label_end);
    label->address = address;
    label->kind = kind;
    stpcpy(class_name ? stpcpy(stpcpy(label->name, class_name), ".") : label->name, name);

    for (size_t hash = stbds_hash_bytes(label, size, 0);; hash++) {
        uint32_t *id = &tables->label_index[hash % COUNT_OF(tables->label_index)];
        if (!*id && tables->label_count < MAX_LABELS) {
            *id = tables->label_end;
            tables->label_end += align_up(size, _Alignof(FrameLabel));
            tables->label_count++;
        }
        if (!*id || is_same_label(call_tree_label(*id), label))
            return *id;
    }
}

uint32_t call_tree_name(RunKind kind, const char *class_name, const char *name) {
    return find_label(kind, NULL, class_name, name);
}

uint32_t call_tree_address(RunKind kind, const void *address) {
    return find_label(kind, address, NULL, "");
}

/* 0 if there is no room. */
static uint32_t find_callee(uint32_t caller, uint32_t label) {
    for (size_t hash = stbds_hash_bytes((uint32_t[]){caller, label}, 2 * sizeof label, 0);; hash++) {
        uint32_t *id = &tables->node_index[hash % COUNT_OF(tables->node_index)];
        if (!*id && tables->node_count < MAX_NODES) {
            tables->nodes[tables->node_count] = (CallNode){caller, label};
            *id = tables->node_count++;
        }
        if (!*id || (tables->nodes[*id].caller == caller && tables->nodes[*id].label == label))
            return *id;
    }
}

void call_tree_add(const uint32_t *labels, size_t depth, uint32_t samples) {
    tables->samples += samples;
    uint32_t node = 0;
    while (depth-- > 0) {
        if (!labels[depth] || !(node = find_callee(node, labels[depth]))) {
            tables->unplaced_samples += samples;
            return;
        }
    }
    tables->nodes[node].samples += samples;
}

CallTree call_tree(void) {
    return (CallTree){tables->nodes, tables->node_count, tables->samples, tables->unplaced_samples};
}
