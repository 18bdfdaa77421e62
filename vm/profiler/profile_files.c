#include "vm/profiler/profile_files.h"

#include "vm/profiler/call_tree.h"
#include "vm/support/containers.h"
#include "vm/support/native_symbols.h"
#include "vm/support/printable.h"

#include <inttypes.h>
#include <string.h>

extern const char flame_graph_page[];

#define PLACE_IN_PAGE "<!--profile-->"

typedef struct NamedNode {
    uint32_t caller;
    RunKind kind;
    const char *name;
    uint64_t samples;
} NamedNode;

typedef struct NodeKey {
    const char *name;
    uint32_t caller, kind;
} NodeKey;

/* The call tree with a name for each address, and so with one node for all addresses in a function. */
typedef struct NamedTree {
    NamedNode *nodes;
    struct {
        char *key;
        bool value;
    } *names; /* Each is kept once, so they compare with ==. */
    struct {
        uint32_t key;
        const char *value;
    } *name_of_label;
    struct {
        NodeKey key;
        uint32_t value;
    } *index;
} NamedTree;

static void print_label(const FrameLabel *label, FILE *out) {
    NativeFunction function = native_function_at(label->address);
    const char *place = *function.name ? function.name : native_library_at(label->address).name;
    print_frame_name(out, label->address ? place ?: "[unknown]" : label->name);
}

static const char *name_label(NamedTree *tree, uint32_t label) {
    if (hmgeti(tree->name_of_label, label) < 0) {
        char *text;
        size_t length;
        FILE *out = checked_memstream(&text, &length);
        print_label(call_tree_label(label), out);
        fclose(out);
        ptrdiff_t place = shgeti(tree->names, text);
        if (place < 0)
            place = shputi(tree->names, text, true);
        hmput(tree->name_of_label, label, tree->names[place].key);
        free(text);
    }
    return hmget(tree->name_of_label, label);
}

static uint32_t add_samples(NamedTree *tree, NamedNode node) {
    NodeKey key = {node.name, node.caller, node.kind};
    uint32_t id = hmget(tree->index, key);
    if (id) {
        tree->nodes[id].samples += node.samples;
        return id;
    }
    hmput(tree->index, key, (uint32_t)arrlen(tree->nodes));
    arrput(tree->nodes, node);
    return (uint32_t)arrlen(tree->nodes) - 1;
}

static NamedTree named_tree(void) {
    CallTree calls = call_tree();
    NamedTree tree = {0};
    sh_new_arena(tree.names);
    arrput(tree.nodes, (NamedNode){0});
    uint32_t *new_ids = checked_calloc(calls.node_count, sizeof *new_ids);
    for (uint32_t i = 1; i < calls.node_count; i++) {
        const CallNode *call = &calls.nodes[i];
        new_ids[i] = add_samples(&tree, (NamedNode){new_ids[call->caller], call_tree_label(call->label)->kind,
                                                    name_label(&tree, call->label), call->samples});
    }
    free(new_ids);
    if (calls.unplaced_samples)
        add_samples(&tree, (NamedNode){0, RUNS_IN_VM, "[no room in the profile]", calls.unplaced_samples});
    return tree;
}

static void named_tree_free(NamedTree *tree) {
    arrfree(tree->nodes);
    shfree(tree->names);
    hmfree(tree->name_of_label);
    hmfree(tree->index);
}

/* Tools that draw collapsed stacks colour a frame by these endings. */
static void print_stack(const NamedTree *tree, uint32_t id, FILE *out) {
    static const char *const endings[RUN_KIND_COUNT] = {"_[0]", "_[1]", "_[j]", "_[i]", "", ""};
    uint32_t *path = NULL;
    for (; id; id = tree->nodes[id].caller)
        arrput(path, id);
    while (arrlen(path) > 0) {
        const NamedNode *node = &tree->nodes[arrpop(path)];
        fprintf(out, "%s%s%c", node->name, endings[node->kind], arrlen(path) > 0 ? ';' : ' ');
    }
    arrfree(path);
}

void profile_write_collapsed(FILE *out) {
    NamedTree tree = named_tree();
    for (uint32_t id = 1; id < arrlenu(tree.nodes); id++) {
        if (tree.nodes[id].samples) {
            print_stack(&tree, id, out);
            fprintf(out, "%" PRIu64 "\n", tree.nodes[id].samples);
        }
    }
    named_tree_free(&tree);
}

static void print_as_html(const char *text, FILE *out) {
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
}

void profile_write_flame_graph(FILE *out, int64_t interval_milliseconds) {
    const char *text = flame_graph_page, *place = strstr(text, PLACE_IN_PAGE);
    fprintf(out, "%.*s%" PRId64, (int)(place - text), text, interval_milliseconds);
    NamedTree tree = named_tree();
    for (const NamedNode *node = tree.nodes + 1; node < tree.nodes + arrlen(tree.nodes); node++) {
        fprintf(out, "\n%" PRIu32 ";%d;%" PRIu64 ";", node->caller, node->kind, node->samples);
        print_as_html(node->name, out);
    }
    named_tree_free(&tree);
    fputs(place + strlen(PLACE_IN_PAGE), out);
}
