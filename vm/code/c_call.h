/* Calling a function of the C convention, be it native or compiled, whose parameters are known only at run
 * time. */
#pragma once

#include "vm/code/c_shape.h"
#include "vm/object/object.h"

typedef struct CArguments {
    Value integers[C_INTEGER_REGISTERS], vectors[C_VECTOR_REGISTERS];
    Value *on_stack; /* The caller's room for those that find no register. */
} CArguments;

/* The places that have been filled. Apart from CArguments, so that it can stay in registers. */
typedef struct CArgumentCounts {
    unsigned integers, vectors, on_stack;
} CArgumentCounts;

static inline void c_arguments_add(CArguments *arguments, CArgumentCounts *counts, Value value,
                                   bool is_floating) {
    if (!is_floating && counts->integers < C_INTEGER_REGISTERS)
        arguments->integers[counts->integers++] = value;
    else if (is_floating && counts->vectors < C_VECTOR_REGISTERS)
        arguments->vectors[counts->vectors++] = value;
    else
        arguments->on_stack[counts->on_stack++] = value;
}

/* C returns this in rax and xmm0, so it receives a result of any type. */
typedef struct AnyResult {
    uint64_t integer;
    double floating;
} AnyResult;

static inline Value any_result_as(AnyResult result, JavaType type) {
    return type_is_floating(type) ? (Value){.d = result.floating} : (Value){.bits = result.integer};
}

/* Wipes `integers` once they are passed. */
AnyResult c_call(const void *function, CArguments *arguments, size_t stack_count);
