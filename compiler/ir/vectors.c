#include "compiler/ir/vectors.h"

#include <string.h>

#define NAMES_UP_TO_8(lane) lane "_x1", lane "_x2", lane "_x4", lane "_x8"
#define NAMES(lane) NAMES_UP_TO_8(lane), lane "_x16", lane "_x32", lane "_x64"

static const char *const type_names[] = {NAMES("bool"),  NAMES("byte"),          NAMES("char"),
                                         NAMES("short"), NAMES("int"),           NAMES("long"),
                                         NAMES("float"), NAMES_UP_TO_8("double")};

const char *vector_type_name(JavaType vector) {
    return type_names[vector - TYPE_COUNT];
}

JavaType vector_type_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(type_names); i++) {
        JavaType type = (JavaType)(TYPE_COUNT + i);
        if (strcmp(type_names[i], name) == 0 && vector_bytes(type) <= MAX_VECTOR_BYTES)
            return type;
    }
    return TYPE_VOID;
}

static bool fits_letter(char letter, JavaType input, JavaType first_input, JavaType result) {
    switch (letter) {
    case '=': return input == result;
    case 'm': return input == mask_type(result);
    case 'i': return input == integral_vector_type(result);
    case '1': return input == first_input;
    case 'n': return lane_count(input) == lane_count(result);
    case 's': return vector_bytes(input) == vector_bytes(result);
    default: return lane_type(input) == lane_type(result);
    }
}

#define AS_ROW(id, text, inputs, uses) {inputs, uses},

static const struct {
    const char *inputs;
    unsigned uses;
} rows[] = {LANE_OPS(AS_ROW)};

static bool works_on(LaneOp op, JavaType vector) {
    JavaType lane = lane_type(vector);
    return rows[op].uses & (lane == TYPE_BOOLEAN     ? ON_MASKS
                            : type_is_floating(lane) ? ON_FLOATS
                                                     : ON_INTEGERS);
}

bool lane_op_takes(LaneOp op, JavaType result, const JavaType *inputs, size_t count) {
    if (strlen(rows[op].inputs) != count || !works_on(op, inputs[op == LANE_SELECT ? count - 1 : 0]))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!fits_letter(rows[op].inputs[i], inputs[i], inputs[0], result))
            return false;
    }
    return (op >= LANE_EQUAL && op <= LANE_BELOW_EQUAL) ? result == mask_type(result) : works_on(op, result);
}

bool lane_op_reduces(LaneOp op, JavaType vector) {
    return rows[op].uses & LANES_REDUCE && vector != mask_type(vector) && works_on(op, vector);
}
