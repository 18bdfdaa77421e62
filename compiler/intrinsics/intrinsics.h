/* Methods of the class library that the builder turns into IR directly. Each family has a file with a table
 * of its own. An intrinsic does just what its method does; where that method would throw, it deoptimizes,
 * and it is not used at a call that has thrown. */
#pragma once

#include "compiler/build/builder.h"

typedef struct IntrinsicCall {
    const MethodFacts *method;
    IrNode **arguments; /* With the receiver, which is not null. */
    int variant;
    IrNode *result;
} IntrinsicCall;

typedef struct Intrinsic {
    const char *class_name;
    const char *name;       /* May end with a star. */
    const char *descriptor; /* NULL for every overload. */
    /* Returns false, having emitted nothing that Java code could notice, to leave this call to the method or
     * its routine. It may have replaced an argument by one that does as well. */
    bool (*build)(Builder *builder, IntrinsicCall *call);
    int variant;
} Intrinsic;

/* Each ends with a zeroed row. */
extern const Intrinsic math_intrinsics[], exact_intrinsics[], object_intrinsics[], array_intrinsics[],
    box_intrinsics[], thread_intrinsics[], unsafe_intrinsics[], downcall_intrinsics[], vector_intrinsics[];

RefFacts some_instance_of(Builder *builder, WellKnown class);

/* Returns whether the method was built as an intrinsic. */
bool build_intrinsic(Builder *builder, const IrSymbol *callee, IrNode **arguments, IrNode **result);
