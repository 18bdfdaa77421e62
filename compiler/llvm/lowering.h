/* From our IR to LLVM's. One graph becomes one function.
 * A reference is an i32 throughout, and becomes a pointer only for an access. Peak code holds no address:
 * classes, methods and tables are symbols that are bound when the object is linked.
 *
 * Quick code is lowered for FastISel, where time goes by the instruction and the block, and where one
 * instruction that it does not know sends the whole block down the slow path. So it has addresses for
 * symbols, no metadata and no atomic access (nothing reorders at that level), and calls for what needs a
 * branch. */
#pragma once

#include "compiler/ir/graph.h"
#include "compiler/llvm/object_file.h"

#include <llvm-c/Core.h>

/* What an access may touch, beyond fields, which have an alias class each. Elements go by their type. */
enum { ALIAS_HEADER = TYPE_COUNT, ALIAS_THREAD, ALIAS_CARRIER, ALIAS_CARDS, ALIAS_FIRST_FIELD };

/* Where a value was last in a register. */
typedef struct Fetch {
    LLVMBasicBlockRef block;
    uint32_t call_count;
} Fetch;

typedef struct QuickFrame {
    LLVMValueRef *slots; /* By slot; the site's index is in slot 0. */
    Fetch *fetches;      /* By node id. */
    uint32_t call_count;
    const IrState *site;    /* What slot 0 is known to hold. */
    LLVMBasicBlockRef exit; /* All guards share it. */
} QuickFrame;

typedef struct Lowering {
    IrGraph *graph;
    const BackendHost *host;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMValueRef function, thread;
    LLVMTypeRef i8, i32, i64, pointer;
    LLVMValueRef *values;       /* By node id. */
    LLVMValueRef *symbols;      /* By symbol index. */
    LLVMValueRef *alias_tags;   /* By alias class. */
    LLVMBasicBlockRef *exits;   /* By state id. */
    LLVMBasicBlockRef *starts;  /* By block order. */
    LLVMMetadataRef subprogram; /* NULL unless origins are kept. */
    bool is_quick;
    QuickFrame frame;
} Lowering;

/* lower.c. `index` is the graph's place in the module. */
LLVMValueRef lower_graph(LLVMModuleRef module, const BackendHost *host, IrGraph *graph, unsigned index);

/* origins.c. The last does nothing for an object that has no line table. */
void origins_declare(Lowering *lowering);
void origins_move_to(const Lowering *lowering, const IrNode *node);
void origins_describe(const ObjectFile *object, const Unit *unit);

/* injected_errors.c */
void inject_error(InjectedError error, const BackendHost *host, LLVMValueRef function);

/* branches.c */
void lower_end(Lowering *lowering, const IrBlock *block, const IrNode *node);

/* quick_frame.c */
void frame_declare(Lowering *lowering, unsigned index);
void frame_keep(Lowering *lowering, const IrNode *node, LLVMValueRef value);
LLVMValueRef frame_fetch(Lowering *lowering, const IrNode *node);
void frame_move_phis(Lowering *lowering, const IrBlock *from);
void frame_set_site(Lowering *lowering, const IrState *state);

/* emit.c */
LLVMTypeRef type_of(const Lowering *lowering, JavaType type);
LLVMValueRef value_of(Lowering *lowering, const IrNode *node);
LLVMValueRef int32(const Lowering *lowering, int64_t value);
LLVMValueRef int64(const Lowering *lowering, int64_t value);
LLVMValueRef low_symbol(Lowering *lowering, const char *name, size_t size);
LLVMValueRef intrinsic_function(const Lowering *lowering, const char *name, LLVMTypeRef *overloads,
                                size_t overload_count);
LLVMValueRef call_intrinsic(Lowering *lowering, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, unsigned argument_count);
void add_attribute(const Lowering *lowering, LLVMValueRef function_or_call, unsigned index, const char *name,
                   uint64_t value);

LLVMBasicBlockRef new_block(const Lowering *lowering);
LLVMBasicBlockRef new_block_after(const Lowering *lowering); /* Placed after the current one. */
LLVMBasicBlockRef current_block(const Lowering *lowering);
void move_to(const Lowering *lowering, LLVMBasicBlockRef block);
void set_weights(const Lowering *lowering, LLVMValueRef branch, const float *weights, size_t count);

/* Goes on in a new block if the condition is as expected, and otherwise, rarely, to `otherwise`. */
void continue_if(const Lowering *lowering, LLVMValueRef condition, bool expected,
                 LLVMBasicBlockRef otherwise);

/* Several paths that meet again, each with a value or all without. */
typedef struct Join {
    LLVMBasicBlockRef block;
    LLVMValueRef values[4];
    LLVMBasicBlockRef sources[4];
    unsigned count;
} Join;

void jump_to_join(const Lowering *lowering, Join *join, LLVMValueRef value);
LLVMValueRef finish_join(const Lowering *lowering, Join *join);

/* memory.c */
LLVMValueRef offset_by(const Lowering *lowering, LLVMValueRef pointer, int64_t bytes);
LLVMValueRef object_pointer(const Lowering *lowering, LLVMValueRef reference);
LLVMValueRef low_pointer_of(const Lowering *lowering, LLVMValueRef address);
LLVMValueRef encode_pointer(const Lowering *lowering, LLVMValueRef pointer);
LLVMValueRef as_int32(const Lowering *lowering, LLVMValueRef wide); /* Whose upper half is zero. */
LLVMValueRef load_from(Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer, int64_t offset,
                       unsigned alias);
void store_to(Lowering *lowering, LLVMValueRef value, LLVMValueRef pointer, int64_t offset, unsigned alias);
void prefetch_for_store(Lowering *lowering, LLVMValueRef pointer, unsigned alias);
LLVMValueRef load_invariant(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer, int64_t offset);
LLVMValueRef load_atomic(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer,
                         LLVMAtomicOrdering ordering);
void pin_object(Lowering *lowering, LLVMValueRef reference);
LLVMValueRef lower_memory(Lowering *lowering, const IrNode *node);

/* arithmetic.c, types.c, calls.c: each returns the node's value, or NULL if it has none. */
LLVMValueRef lower_arithmetic(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_type_operation(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_calling_operation(Lowering *lowering, const IrNode *node);

/* An operation that LLVM has as it is: an instruction, or else an intrinsic. */
typedef struct Direct {
    LLVMOpcode integer, floating;
    const char *integer_intrinsic, *floating_intrinsic;
    bool takes_poison_flag; /* `inputs` then needs room for it. */
} Direct;

LLVMValueRef lower_by_row(Lowering *lowering, const Direct *row, bool floating, LLVMValueRef *inputs,
                          unsigned count);
LLVMTypeRef in_memory_type(const Lowering *lowering, JavaType type);
LLVMValueRef widen_loaded(const Lowering *lowering, LLVMValueRef value, JavaType narrow_type);
LLVMValueRef call_leaf(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count);
LLVMValueRef call_pure(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count);
LLVMValueRef call_exit(Lowering *lowering, RuntimeCall which, LLVMValueRef *arguments, unsigned count,
                       const IrState *state);
LLVMValueRef call_exit_with_inputs(Lowering *lowering, RuntimeCall which, const IrNode *node);
void deoptimize_here(Lowering *lowering, const IrState *state);

/* locks.c */
void lower_monitor(Lowering *lowering, const IrNode *node);

/* allocation.c */
LLVMValueRef lower_allocation(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_box(Lowering *lowering, const IrNode *node);
LLVMValueRef allocate_vector_box(Lowering *lowering, const IrNode *node); /* With an array of zeros. */

/* vectors.c, lanewise.c, permute.c, vector_memory.c */
LLVMValueRef constant_lanes(const Lowering *lowering, JavaType type, int64_t value); /* Of integers. */
LLVMValueRef lower_vector_operation(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_lanewise(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_permute(const Lowering *lowering, JavaType type, LLVMValueRef value, LLVMValueRef indices);
LLVMValueRef lower_vector_memory(Lowering *lowering, const IrNode *node);
LLVMValueRef lanes_as_stored(Lowering *lowering, const IrNode *vector); /* A mask's are bytes. */
