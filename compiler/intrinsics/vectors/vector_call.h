/* The Vector API. Its library does all its work through the static methods of VectorSupport, each of which
 * takes the classes and the length of its vectors, an opcode, the operands, and a lambda that does the same
 * in Java. Once the callers are inlined the first few are constants, and the call becomes vector nodes
 * between a `vector_unbox` and a `vector_box`. Any other call is left to the lambda. The library checks
 * bounds, species and divisors before it calls. */
#pragma once

#include "compiler/intrinsics/intrinsics.h"

/* VectorSupport's opcodes that are not lanewise, as JDK 21 numbers them. */
enum {
    OPCODE_CAST = 17,
    OPCODE_UNSIGNED_CAST,
    OPCODE_REINTERPRET,
    OPCODE_TRUE_COUNT,
    OPCODE_FIRST_TRUE,
    OPCODE_LAST_TRUE,
    OPCODE_TO_LONG,
    OPCODE_COMPRESS = 26,
};

/* A class of vectors, masks or shuffles, and the type of the values that it boxes. */
typedef struct VectorClass {
    IrSymbol *symbol;
    JavaType type;
} VectorClass;

enum { MAX_VECTOR_OPERANDS = 3, MAX_SCALAR_OPERANDS = 2 };

/* A call's arguments, whatever their order in this release. Vectors and masks are unboxed. */
typedef struct VectorCall {
    Builder *builder;
    const MethodFacts *method;
    int opcode;
    JavaType element;
    VectorClass class, mask_class, other_class; /* The last is for a shuffle, indices or a conversion. */
    IrNode *vectors[MAX_VECTOR_OPERANDS];       /* Of `class`; NULL after the last. */
    IrNode *other;                              /* Of `other_class`. */
    IrNode *mask;                               /* NULL if all lanes take part. */
    IrNode *scalars[MAX_SCALAR_OPERANDS];
    IrNode *base, *offset; /* As for Unsafe. */
    IrNode *result;
} VectorCall;

/* Each sets the call's result, or returns false to leave the call to Java. */
typedef bool VectorIntrinsic(VectorCall *call);

/* arithmetic.c */
VectorIntrinsic vector_lanewise, vector_shift, vector_library_function, vector_reduce, vector_compare,
    vector_blend;

/* lanes.c */
VectorIntrinsic vector_broadcast, vector_add_index, vector_extract, vector_insert, vector_convert,
    vector_compress;

/* masks.c */
VectorIntrinsic mask_test, mask_reduce, mask_below_limit;

/* shuffles.c */
VectorIntrinsic vector_rearrange, vector_select_from, vector_select_from_two, shuffle_iota, shuffle_to_vector,
    vector_to_shuffle;

/* memory.c */
VectorIntrinsic vector_load, vector_store, vector_gather, vector_scatter;

/* values.c */
IrNode *unbox_vector(Builder *builder, IrNode *object, VectorClass class);
bool return_boxed(VectorCall *call, VectorClass class, IrNode *lanes); /* Returns true. */

/* Types and builds a node that takes one lane from its first input. The result has its bits, in a long. */
bool return_lane(VectorCall *call, IrNode *node);

IrNode *build_lanewise(const VectorCall *call, LaneOp op, JavaType type, size_t count, IrNode *const *inputs);
#define LANEWISE(call, op, type, ...) \
    build_lanewise(call, op, type, COUNT_OF(((IrNode *[]){__VA_ARGS__})), (IrNode *[]){__VA_ARGS__})

IrNode *build_iota(const VectorCall *call, JavaType type);
IrNode *build_splat(const VectorCall *call, JavaType type, IrNode *number); /* Cast to the lanes' type. */
IrNode *splat_of_bits(const VectorCall *call, JavaType type, int64_t bits);
IrNode *lane_from_bits(const VectorCall *call, JavaType vector, IrNode *bits); /* From a long. */
IrNode *cast_lanes(const VectorCall *call, IrNode *vector, JavaType type);

/* `chosen` in the lanes of the call's mask, and `otherwise` in the rest. */
IrNode *under_mask(const VectorCall *call, IrNode *chosen, IrNode *otherwise);
