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

/* The lanes that an operation works on, in its last input if it is a `select` and otherwise in its first. */
enum {
    ON_MASKS = 1 << 0,
    ON_INTEGERS = 1 << 1,
    ON_FLOATS = 1 << 2,
    ON_BITS = ON_MASKS | ON_INTEGERS,
    ON_NUMBERS = ON_INTEGERS | ON_FLOATS,
    LANES_REDUCE = 1 << 3, /* It can also fold a vector of numbers into one. */
};

/* What a `lanewise` or a `reduce` does. Arithmetic is Java's, at the width of a lane, and never fails.
 * The third column has the type of each input, a letter each:
 *     = the result's, m its mask's, i its integral one's, 1 the first input's,
 *     n any with as many lanes, s any of the same size, l any with the same type of lane
 *
 *    id                 text                 inputs lanes */
#define LANE_OPS(X)                                                                                              \
    X(ADD,               "add",               "==",  ON_NUMBERS | LANES_REDUCE)                                  \
    X(SUB,               "sub",               "==",  ON_NUMBERS)                                                 \
    X(MUL,               "mul",               "==",  ON_NUMBERS | LANES_REDUCE)                                  \
    X(DIV,               "div",               "==",  ON_NUMBERS) /* An integer divisor of 0 counts as 1. */      \
    X(NEG,               "neg",               "=",   ON_NUMBERS)                                                 \
    X(ABS,               "abs",               "=",   ON_NUMBERS)                                                 \
    X(MIN,               "min",               "==",  ON_NUMBERS | LANES_REDUCE)                                  \
    X(MAX,               "max",               "==",  ON_NUMBERS | LANES_REDUCE)                                  \
    X(SQRT,              "sqrt",              "=",   ON_FLOATS)                                                  \
    X(FMA,               "fma",               "===", ON_FLOATS)                                                  \
    X(UNSIGNED_MIN,      "unsigned_min",      "==",  ON_INTEGERS)                                                \
    X(UNSIGNED_MAX,      "unsigned_max",      "==",  ON_INTEGERS)                                                \
    X(SATURATED_ADD,     "saturated_add",     "==",  ON_INTEGERS)                                                \
    X(SATURATED_SUB,     "saturated_sub",     "==",  ON_INTEGERS)                                                \
    X(SATURATED_UADD,    "saturated_uadd",    "==",  ON_INTEGERS)                                                \
    X(SATURATED_USUB,    "saturated_usub",    "==",  ON_INTEGERS)                                                \
                                                                                                                 \
    X(NOT,               "not",               "=",   ON_BITS)                                                    \
    X(AND,               "and",               "==",  ON_BITS | LANES_REDUCE)                                     \
    X(OR,                "or",                "==",  ON_BITS | LANES_REDUCE)                                     \
    X(XOR,               "xor",               "==",  ON_BITS | LANES_REDUCE)                                     \
    X(SHL,               "shl",               "==",  ON_INTEGERS)                                                \
    X(SHR,               "shr",               "==",  ON_INTEGERS)                                                \
    X(USHR,              "ushr",              "==",  ON_INTEGERS)                                                \
    X(ROTATE_LEFT,       "rotate_left",       "==",  ON_INTEGERS)                                                \
    X(ROTATE_RIGHT,      "rotate_right",      "==",  ON_INTEGERS)                                                \
    X(BIT_COUNT,         "bit_count",         "=",   ON_INTEGERS)                                                \
    X(LEADING_ZEROS,     "leading_zeros",     "=",   ON_INTEGERS)                                                \
    X(TRAILING_ZEROS,    "trailing_zeros",    "=",   ON_INTEGERS)                                                \
    X(REVERSE_BITS,      "reverse_bits",      "=",   ON_INTEGERS)                                                \
    X(SWAP_BYTES,        "swap_bytes",        "=",   ON_INTEGERS)                                                \
                                                                                                                 \
    X(EQUAL,             "equal",             "n1",  ON_NUMBERS) /* These give masks; false for NaN. */          \
    X(LESS,              "less",              "n1",  ON_NUMBERS)                                                 \
    X(LESS_EQUAL,        "less_equal",        "n1",  ON_NUMBERS)                                                 \
    X(BELOW,             "below",             "n1",  ON_INTEGERS) /* Unsigned, as is the next. */                \
    X(BELOW_EQUAL,       "below_equal",       "n1",  ON_INTEGERS)                                                \
    X(SELECT,            "select",            "m==", ON_NUMBERS)                                                 \
                                                                                                                 \
    X(CONVERT,           "convert",           "n",   ON_NUMBERS) /* Java's cast. */                              \
    X(ZERO_EXTEND,       "zero_extend",       "n",   ON_INTEGERS)                                                \
    X(BITS,              "bits",              "s",   ON_NUMBERS)                                                 \
    X(RESIZE,            "resize",            "l",   ON_NUMBERS | ON_MASKS) /* Keeps the first lanes, or adds zeros. */\
    X(PERMUTE,           "permute",           "=i",  ON_NUMBERS) /* The indices wrap around. */                  \
    X(COMPRESS,          "compress",          "=m",  ON_INTEGERS) /* The chosen lanes, and then zeros. */

#define AS_ENUM(id, ...) LANE_##id,
typedef enum LaneOp { LANE_OPS(AS_ENUM) LANE_OP_COUNT } LaneOp;
#undef AS_ENUM

/* Such as float_x8. */
const char *vector_type_name(JavaType vector);
JavaType vector_type_named(const char *name); /* Void if there is none. */

/* Whether a `lanewise` of this type may have inputs of these. */
bool lane_op_takes(LaneOp op, JavaType result, const JavaType *inputs, size_t count);
bool lane_op_reduces(LaneOp op, JavaType vector);
