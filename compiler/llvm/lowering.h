/* From our IR to LLVM's. One graph becomes one function in one module.
 * A reference is an i32 throughout, and becomes a pointer only for an access. The code holds no address:
 * classes, methods and tables are symbols that are bound when the object is linked. */
#pragma once

#include "compiler/ir/graph.h"
#include "compiler/llvm/object_file.h"

#include <llvm-c/Core.h>

/* What an access may touch, beyond fields, which have an alias class each. Elements go by their type. */
enum { ALIAS_HEADER = TYPE_COUNT, ALIAS_THREAD, ALIAS_CARRIER, ALIAS_CARDS, ALIAS_FIRST_FIELD };

typedef struct Lowering {
    IrGraph *graph;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMValueRef function, thread;
    LLVMTypeRef i8, i32, i64, pointer;
    LLVMValueRef *values;     /* By node id. */
    LLVMValueRef *symbols;    /* By symbol index. */
    LLVMValueRef *alias_tags; /* By alias class. */
    LLVMBasicBlockRef *exits; /* By state id. */
} Lowering;

/* lower.c */
void lower_graph(LLVMModuleRef module, IrGraph *graph);

/* emit.c */
LLVMTypeRef type_of(const Lowering *lowering, JavaType type);
LLVMValueRef value_of(Lowering *lowering, const IrNode *node);
LLVMValueRef int32(const Lowering *lowering, int64_t value);
LLVMValueRef int64(const Lowering *lowering, int64_t value);
LLVMValueRef low_symbol(Lowering *lowering, const char *name, size_t size);
LLVMValueRef call_intrinsic(Lowering *lowering, const char *name, LLVMTypeRef *overloads,
                            size_t overload_count, LLVMValueRef *arguments, unsigned argument_count);
void add_attribute(const Lowering *lowering, LLVMValueRef function_or_call, unsigned index, const char *name,
                   uint64_t value);

LLVMBasicBlockRef new_block(const Lowering *lowering);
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
LLVMValueRef load_from(Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer, int64_t offset,
                       unsigned alias);
void store_to(Lowering *lowering, LLVMValueRef value, LLVMValueRef pointer, int64_t offset, unsigned alias);
LLVMValueRef load_invariant(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer, int64_t offset);
LLVMValueRef load_atomic(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer,
                         LLVMAtomicOrdering ordering);
LLVMValueRef load_lock_word(Lowering *lowering, LLVMValueRef reference);
LLVMValueRef lower_memory(Lowering *lowering, const IrNode *node);

/* arithmetic.c, types.c, calls.c: each returns the node's value, or NULL if it has none. */
LLVMValueRef lower_arithmetic(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_type_operation(Lowering *lowering, const IrNode *node);
LLVMValueRef lower_calling_operation(Lowering *lowering, const IrNode *node);

LLVMTypeRef in_memory_type(const Lowering *lowering, JavaType type);
LLVMValueRef widen_loaded(const Lowering *lowering, LLVMValueRef value, JavaType narrow_type);
LLVMValueRef call_leaf(Lowering *lowering, RuntimeCall call, LLVMTypeRef result, LLVMValueRef *arguments,
                       unsigned count);
void deoptimize_here(Lowering *lowering, const IrState *state);
