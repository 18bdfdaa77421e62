/* Vector values, for the Vector API. A vector's type gives the type and the number of its lanes, and is
 * numbered after Java's own. A mask is a vector of booleans. Only peak code has any. */
#pragma once

#include "vm/object/value.h"

enum { MAX_VECTOR_BYTES = 64, LANE_COUNT_CHOICES = 7 /* From 1 to 64. */ };

/* The count is a power of two. */
static inline JavaType vector_type(JavaType lane, unsigned count) {
    return (JavaType)(TYPE_COUNT + (lane - TYPE_BOOLEAN) * LANE_COUNT_CHOICES + __builtin_ctz(count));
}

static inline bool type_is_vector(JavaType type) {
    return type >= TYPE_COUNT;
}

static inline JavaType lane_type(JavaType vector) {
    return (JavaType)(TYPE_BOOLEAN + (vector - TYPE_COUNT) / LANE_COUNT_CHOICES);
}

static inline unsigned lane_count(JavaType vector) {
    return 1u << (vector - TYPE_COUNT) % LANE_COUNT_CHOICES;
}

/* In memory, where a lane of a mask is a byte. */
static inline unsigned vector_bytes(JavaType vector) {
    return lane_count(vector) << type_size_shift(lane_type(vector));
}

static inline JavaType with_lanes_of(JavaType lane, JavaType vector) {
    return vector_type(lane, lane_count(vector));
}

static inline JavaType mask_type(JavaType vector) {
    return with_lanes_of(TYPE_BOOLEAN, vector);
}

/* With whole numbers of the same size. */
static inline JavaType integral_vector_type(JavaType vector) {
    JavaType lane = lane_type(vector);
    return with_lanes_of(lane == TYPE_FLOAT ? TYPE_INT : lane == TYPE_DOUBLE ? TYPE_LONG : lane, vector);
}

/* What a `lanewise` or a `reduce` does. Arithmetic is Java's, at the width of a lane, and never fails.
 * The last column has the type of each input, a letter each:
 *     = the result's, m its mask's, i its integral one's, 1 the first input's,
 *     n any with as many lanes, s any of the same size, l any with the same type of lane
 *
 *    id                 text                 inputs */
#define LANE_OPS(X)                                                                                \
    X(ADD,               "add",               "==")                                                \
    X(SUB,               "sub",               "==")                                                \
    X(MUL,               "mul",               "==")                                                \
    X(DIV,               "div",               "==") /* An integer divisor of 0 counts as 1. */     \
    X(NEG,               "neg",               "=")                                                 \
    X(ABS,               "abs",               "=")                                                 \
    X(MIN,               "min",               "==")                                                \
    X(MAX,               "max",               "==")                                                \
    X(SQRT,              "sqrt",              "=")                                                 \
    X(FMA,               "fma",               "===")                                               \
    X(UNSIGNED_MIN,      "unsigned_min",      "==")                                                \
    X(UNSIGNED_MAX,      "unsigned_max",      "==")                                                \
    X(SATURATED_ADD,     "saturated_add",     "==")                                                \
    X(SATURATED_SUB,     "saturated_sub",     "==")                                                \
    X(SATURATED_UADD,    "saturated_uadd",    "==")                                                \
    X(SATURATED_USUB,    "saturated_usub",    "==")                                                \
                                                                                                   \
    X(NOT,               "not",               "=")                                                 \
    X(AND,               "and",               "==")                                                \
    X(OR,                "or",                "==")                                                \
    X(XOR,               "xor",               "==")                                                \
    X(SHL,               "shl",               "==")                                                \
    X(SHR,               "shr",               "==")                                                \
    X(USHR,              "ushr",              "==")                                                \
    X(ROTATE_LEFT,       "rotate_left",       "==")                                                \
    X(ROTATE_RIGHT,      "rotate_right",      "==")                                                \
    X(BIT_COUNT,         "bit_count",         "=")                                                 \
    X(LEADING_ZEROS,     "leading_zeros",     "=")                                                 \
    X(TRAILING_ZEROS,    "trailing_zeros",    "=")                                                 \
    X(REVERSE_BITS,      "reverse_bits",      "=")                                                 \
    X(SWAP_BYTES,        "swap_bytes",        "=")                                                 \
                                                                                                   \
    X(EQUAL,             "equal",             "n1") /* These give masks, and are false for NaN. */ \
    X(LESS,              "less",              "n1")                                                \
    X(LESS_EQUAL,        "less_equal",        "n1")                                                \
    X(BELOW,             "below",             "n1") /* Unsigned, as is the next. */                \
    X(BELOW_EQUAL,       "below_equal",       "n1")                                                \
    X(SELECT,            "select",            "m==")                                               \
                                                                                                   \
    X(CONVERT,           "convert",           "n")  /* Java's cast. */                             \
    X(ZERO_EXTEND,       "zero_extend",       "n")                                                 \
    X(BITS,              "bits",              "s")                                                 \
    X(RESIZE,            "resize",            "l")  /* Keeps the first lanes, or adds zeros. */    \
    X(PERMUTE,           "permute",           "=i") /* The indices wrap around. */                 \
    X(COMPRESS,          "compress",          "=m") /* The chosen lanes, and then zeros. */

#define AS_ENUM(id, ...) LANE_##id,
typedef enum LaneOp { LANE_OPS(AS_ENUM) LANE_OP_COUNT } LaneOp;
#undef AS_ENUM

/* Such as float_x8. */
const char *vector_type_name(JavaType vector);
JavaType vector_type_named(const char *name); /* Void if there is none. */

/* Whether a `lanewise` of this type may have inputs of these. */
bool lane_op_takes(LaneOp op, JavaType result, const JavaType *inputs, size_t count);
