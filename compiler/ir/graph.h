/* The IR: a control-flow graph of SSA nodes for one compile. Nodes keep no list of their uses; a pass
 * replaces a node by setting its `replacement`, and ir_apply_replacements then rewrites all uses at once.
 * No edge leads from a block with several successors to one with several predecessors. */
#pragma once

#include "compiler/ir/decisions.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/vectors.h"
#include "vm/query/query.h"
#include "vm/support/arena.h"
#include "vm/support/containers.h"

typedef struct IrBlock IrBlock;
typedef struct IrNode IrNode;
typedef struct IrSymbol IrSymbol;

/* Something in the VM that the code names. There is one for each, so they compare with ==. */
struct IrSymbol {
    enum { SYMBOL_CLASS, SYMBOL_METHOD, SYMBOL_FIELD, SYMBOL_OBJECT } kind;
    uint32_t index;
    const char *name;
    void *handle; /* The Class, Method or Field. */
    IrNode *node; /* Its IR_SYMBOL, once there is one. */
    union {
        struct {
            ClassFacts facts;
            IrSymbol *element; /* Of an array of references. */
            bool is_ready;     /* The code relies on its being initialized. */
        } class;
        struct {
            MethodFacts facts;
            IrSymbol *holder;
            bool is_built; /* It is the method that is compiled, or was inlined. */
        } method;
        struct {
            FieldFacts facts;
            IrSymbol *declared_class;
        } field;
        struct {
            Ref ref;
            IrSymbol *class, *mirrored;
            int32_t length;
            int stable_dimensions;
            int table_index; /* In the constant table, counted from 1; 0 if the code never loads it. */
        } object;
    };
};

/* What is known of a reference. */
typedef struct RefFacts {
    IrSymbol *class; /* If not null, it is an instance of this; NULL if nothing is known. */
    bool is_exact, non_null;
} RefFacts;

/* What a value of a state is for. After the innermost frame's registers come the virtual objects that any of
 * the frames can reach: each one's token, and then either what it has become, or its locks and its fields. */
typedef enum StatePlace {
    PLACE_REGISTER,
    PLACE_OBJECT,
    PLACE_REAL,
    PLACE_LOCKS,
    PLACE_LANES, /* All the elements of an array, as a vector. */
    PLACE_FIELD  /* Plus a type. */
} StatePlace;

/* The number is the register's, or the field's offset. */
static inline uint32_t state_place(StatePlace kind, uint32_t number) {
    return (uint32_t)kind << 16 | number;
}

static inline StatePlace place_kind(uint32_t place) {
    return place >> 16;
}

static inline uint16_t place_number(uint32_t place) {
    return (uint16_t)place;
}

enum { BOX_CACHE = 1, BOX_ARRAY_CLASS = 1, BOXED_VALUE = 2 }; /* Inputs of IR_BOX and IR_VECTOR_BOX. */

/* An interpreter frame. A node's own state is the innermost, and belongs to that node alone, except that
 * guards may share one; the frames of callers are shared freely. */
typedef struct IrState {
    struct IrState *caller;
    IrSymbol *method;
    uint32_t position;
    uint32_t count;
    uint32_t *registers; /* The places that are live, */
    IrNode **values;     /* and what they hold. */
    bool resumes_after;
    ExceptionAction on_exception;
    bool is_hoisted; /* Of guards that were moved out of a loop. */
    uint32_t id;
    uint32_t visit;
    IrNode **recorded; /* The values whose locations the back end reports; see passes/record_values.c. */
    uint32_t site;     /* In quick code: its place in `site_states`, counted from 1. */
} IrState;

typedef enum __attribute__((packed)) MemoryOrder {
    ORDER_PLAIN,
    ORDER_ONE_WAY, /* A load acquires, a store releases. */
    ORDER_VOLATILE,
} MemoryOrder;

enum {
    IR_NO_CARD_MARK = 1 << 0, /* A store whose card is dirty already, or need not be. */
    IR_NO_FENCE = 1 << 1,     /* A store that cannot publish a new object. */
    IR_NO_OVERFLOW = 1 << 2,  /* Integer arithmetic that is known not to wrap. */
    IR_INPUT_NON_NULL = 1 << 3,
    IR_LOOP_PHI = 1 << 4,
    IR_STAYS_DIRTY =
        1 << 5, /* A new instance whose card each collection leaves dirty while the frame holds it. */
    IR_SPARES_FIELDS = 1 << 6, /* A plain raw store to native memory, or to an array of primitives. */
    IR_UNUSED = 1 << 7, /* A new array that nothing needs. It is made only if its length is not removable. */
};

/* A longer array may be there to exhaust the heap. */
enum { MAX_REMOVABLE_LENGTH = 256 };

/* The compiled method, or one place where another was inlined; with `keeps_positions`, one instruction of
 * either. Origins are counted from 1. */
typedef struct IrOrigin {
    IrSymbol *method;
    uint16_t caller;
    uint32_t scope, position; /* See IrDecision. */
} IrOrigin;

enum { OUTERMOST_ORIGIN = 1 };

struct IrNode {
    IrOp op;
    JavaType type;
    JavaType narrow_type; /* In memory, or before widening. */
    MemoryOrder order;
    uint8_t hints;          /* IR_NO_* */
    ExitReason exit_reason; /* Of a guard or a deoptimize. */
    uint16_t origin;        /* 0 if it is not known. */
    uint32_t id;
    uint32_t
        slot; /* In quick code: where the frame keeps the value, counted from 1; see passes/frame_slots.c. */
    uint32_t input_count;
    IrNode **inputs;
    int64_t number;
    IrSymbol *symbol; /* For a field access, the field; without one it may alias anything. */
    IrState *state;
    IrState *restart; /* Until escape analysis: one from which all up to this node can be done again. */
    IrBlock *block;
    RefFacts facts; /* What holds wherever the value exists. */
    IrNode *replacement;
};

struct IrBlock {
    uint32_t id;
    IrNode **phis;          /* These five are stb_ds arrays. */
    IrNode **nodes;         /* The last one ends the block. */
    IrBlock **predecessors; /* In the order of the phis' inputs. */
    IrBlock **successors;
    float *weights; /* How often each successor is taken, relative to the others. */

    /* Set by ir_order_blocks. */
    uint32_t order;
    IrBlock *dominator;
    uint32_t dominator_depth;
};

/* Which guards may be moved out of loops. A moved guard can fail where the original would not have. */
typedef enum Hoisting { HOIST_LIKELY, HOIST_CERTAIN, HOIST_NONE } Hoisting;

typedef struct IrGraph {
    Arena arena;
    IrSymbol *method;
    int32_t loop_position; /* Or METHOD_ENTRY. */
    IrBlock **blocks;      /* After ir_order_blocks: the reachable ones, in reverse postorder. */
    IrBlock **all_blocks;
    IrSymbol **symbols;
    IrState **states;
    IrState **site_states; /* Of quick code: the states that nodes have. */
    IrOrigin *origins;
    IrDecision *decisions;
    bool keeps_origins, keeps_positions, keeps_decisions;
    uint16_t present_origin; /* For new nodes. */
    uint32_t slot_count;
    uint32_t bytecode_size; /* Of the method and all that was inlined. */
    Tier tier;
    uint32_t node_count;
    uint32_t table_size; /* Objects in the constant table. */
    uint32_t visit;
    bool is_irreducible;
    bool has_loops_to_optimize;
    bool has_vectors;
    Hoisting hoisting;
    bool (*is_subtype)(const IrSymbol *class, const IrSymbol *target);
    struct IrConstant *constants;
} IrGraph;

/* Loops over an stb_ds array, which the body may append to. `break` and `continue` work as usual. */
#define FOR_EACH(element, array)                                                                   \
    for (__typeof__(*(array)) element = NULL, *element##_index = NULL;                             \
         (size_t)element##_index < arrlenu(array) && (element = (array)[(size_t)element##_index], true); \
         element##_index = (void *)((size_t)element##_index + 1))

void ir_free(IrGraph *graph);

/* The nodes in the blocks, phis apart. */
uint32_t ir_weight(const IrGraph *graph);

IrBlock *ir_new_block(IrGraph *graph);
IrSymbol *ir_new_symbol(IrGraph *graph, int kind, const char *name);
IrState *ir_new_state(IrGraph *graph, IrState *caller, IrSymbol *method, uint32_t position, uint32_t count);
IrState *ir_copy_state(IrGraph *graph, const IrState *state);
IrState *ir_extend_state(IrGraph *graph, const IrState *state, uint32_t more); /* A copy, with room. */

/* A node that is in no block yet. With `inputs` NULL they are left for the caller to set. */
IrNode *ir_new_node(IrGraph *graph, IrOp op, JavaType type, size_t input_count, IrNode *const *inputs);
#define IR_NODE(graph, op, type, ...) \
    ir_new_node(graph, op, type, COUNT_OF(((IrNode *[]){__VA_ARGS__})), (IrNode *[]){__VA_ARGS__})

void ir_append(IrBlock *block, IrNode *node);
void ir_add_input(IrGraph *graph, IrNode *node, IrNode *input);
IrNode *ir_add_phi(IrGraph *graph, IrBlock *block, JavaType type);

/* Equal constants are the same node. An int's bits are sign-extended and a float's zero-extended. */
IrNode *ir_constant(IrGraph *graph, JavaType type, int64_t bits);
IrNode *ir_symbol_node(IrGraph *graph, IrSymbol *symbol);

static inline IrNode *ir_int(IrGraph *graph, int32_t value) {
    return ir_constant(graph, TYPE_INT, value);
}

static inline IrNode *ir_null(IrGraph *graph) {
    return ir_constant(graph, TYPE_REFERENCE, 0);
}

static inline bool ir_is(const IrNode *node, unsigned effects) {
    return ir_op_info[node->op].effects & effects;
}

static inline bool ir_is_allocation(const IrNode *node) {
    return node->op == IR_NEW || node->op == IR_NEW_ARRAY || node->op == IR_BOX;
}

/* The first of the inputs that a node may let escape: a store keeps its holder to itself. */
static inline uint32_t ir_first_passed_input(const IrNode *node) {
    return node->op == IR_STORE_FIELD || node->op == IR_STORE_ELEMENT ? 1 : 0;
}

static inline bool ir_is_constant(const IrNode *node, int64_t bits) {
    return node->op == IR_CONSTANT && node->number == bits;
}

/* The class, method or object that a node is, or NULL if it is not a symbol. */
static inline IrSymbol *ir_as_symbol(const IrNode *node) {
    return node->op == IR_SYMBOL ? node->symbol : NULL;
}

static inline IrNode *ir_last_node(const IrBlock *block) {
    return arrlast(block->nodes);
}

static inline IrNode *ir_resolved(IrNode *node) {
    while (node->replacement)
        node = node->replacement;
    return node;
}

/* Edges. Adding one leaves the phis of `to` for the caller; removing one drops their inputs too. */
void ir_add_edge(IrBlock *from, IrBlock *to, float weight);
void ir_goto(IrGraph *graph, IrBlock *from, IrBlock *to);
void ir_remove_predecessor(IrBlock *block, const IrBlock *predecessor);
size_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor);

/* Filters a block's phis or nodes in place. */
void ir_keep_nodes(IrNode **nodes, bool (*keeps)(const IrNode *node, void *context), void *context);

/* Rewrites every use of a replaced node, and takes those nodes out of their blocks. */
void ir_apply_replacements(IrGraph *graph);

/* Drops unreachable blocks, and sets the order and dominators of the rest. */
void ir_order_blocks(IrGraph *graph);
bool ir_dominates(const IrBlock *dominator, const IrBlock *block);
IrBlock *ir_common_dominator(IrBlock *one, IrBlock *other);

/* Calls `visit` for each value that deoptimizing to `state` needs: in all its frames.
 * It may be called more than once for a value. */
void ir_state_for_each_value(const IrState *state, void (*visit)(IrNode *value, void *context),
                             void *context);
