/* Arithmetic that the processor has an instruction for. */
#include "compiler/intrinsics/intrinsics.h"

#include <math.h>

/* FastISel knows few of these, and the rest have a body in Java. */
static bool is_available(const Builder *builder, IrOp op, JavaType type) {
    bool is_choice = (op == IR_MIN || op == IR_MAX) && !type_is_floating(type);
    return !is_quick(builder) || is_choice || op == IR_BITS || op == IR_SQRT;
}

static bool one_operation(Builder *builder, IntrinsicCall *call) {
    const MethodFacts *method = call->method;
    if (!is_available(builder, (IrOp)call->variant, method->result_type))
        return false;
    IrNode *node = ir_new_node(builder->graph, (IrOp)call->variant, method->result_type,
                               method->argument_count, call->arguments);
    call->result = build(builder, node);
    return true;
}

/* Long's bit counts give an int. */
static bool bit_operation(Builder *builder, IntrinsicCall *call) {
    IrNode *value = call->arguments[0];
    if (!is_available(builder, (IrOp)call->variant, value->type))
        return false;
    IrNode *result = BUILD(builder, (IrOp)call->variant, value->type, value);
    call->result = emit_convert(&builder->emitter, result, call->method->result_type);
    return true;
}

static bool swap_two_bytes(Builder *builder, IntrinsicCall *call) {
    if (!is_available(builder, IR_SWAP_BYTES, TYPE_INT))
        return false;
    IrNode *swapped = BUILD(builder, IR_SWAP_BYTES, TYPE_INT, call->arguments[0]);
    IrNode *upper = BUILD(builder, IR_SHR, TYPE_INT, swapped, ir_int(builder->graph, 16));
    call->result = emit_convert(&builder->emitter, upper, call->method->result_type);
    return true;
}

static IrNode *double_node(Builder *builder, double value) {
    return ir_constant(builder->graph, TYPE_DOUBLE, __builtin_bit_cast(int64_t, value));
}

/* Unlike a square root, it is positive for negative zero and infinity. */
static IrNode *power_of_half(Builder *builder, IrNode *base) {
    IrNode *root = BUILD(builder, IR_ABS, TYPE_DOUBLE, BUILD(builder, IR_SQRT, TYPE_DOUBLE, base));
    IrNode *is_lowest = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, base, double_node(builder, -INFINITY));
    return BUILD(builder, IR_SELECT, TYPE_DOUBLE, is_lowest, double_node(builder, INFINITY), root);
}

/* Squares and roots, as the routine gives them. */
static bool simple_power(Builder *builder, IntrinsicCall *call) {
    IrNode *base = call->arguments[0], *exponent = call->arguments[1];
    if (ir_is_constant(exponent, __builtin_bit_cast(int64_t, 2.0)))
        call->result = BUILD(builder, IR_MUL, TYPE_DOUBLE, base, base);
    else if (ir_is_constant(exponent, __builtin_bit_cast(int64_t, 0.5)) && !is_quick(builder))
        call->result = power_of_half(builder, base);
    return call->result != NULL;
}

static IrNode *floating_node(Builder *builder, JavaType type, float value) {
    return type == TYPE_DOUBLE ? double_node(builder, value)
                               : ir_constant(builder->graph, type, __builtin_bit_cast(int32_t, value));
}

/* A zero or a NaN is its own sign. */
static bool signum(Builder *builder, IntrinsicCall *call) {
    if (is_quick(builder))
        return false;
    IrNode *value = call->arguments[0], *zero = floating_node(builder, value->type, 0);
    IrNode *unless_negative =
        BUILD(builder, IR_SELECT, value->type, BUILD(builder, IR_LESS, TYPE_BOOLEAN, zero, value),
              floating_node(builder, value->type, 1), value);
    call->result = BUILD(builder, IR_SELECT, value->type, BUILD(builder, IR_LESS, TYPE_BOOLEAN, value, zero),
                         floating_node(builder, value->type, -1), unless_negative);
    return true;
}

#define IN_BOTH(one, other, ...) {one, __VA_ARGS__}, {other, __VA_ARGS__}
#define IN_MATH(name, op) IN_BOTH("java/lang/Math", "java/lang/StrictMath", name, NULL, one_operation, op)
#define IN_INTEGERS(name, op) IN_BOTH("java/lang/Integer", "java/lang/Long", name, NULL, bit_operation, op)

const Intrinsic math_intrinsics[] = {
    IN_MATH("min", IR_MIN),
    IN_MATH("max", IR_MAX),
    IN_MATH("abs", IR_ABS),
    IN_MATH("sqrt", IR_SQRT),
    IN_MATH("floor", IR_FLOOR),
    IN_MATH("ceil", IR_CEIL),
    IN_MATH("rint", IR_RINT),
    IN_MATH("fma", IR_FMA),
    IN_MATH("multiplyHigh", IR_MUL_HIGH),
    {"java/lang/Math", "pow", NULL, simple_power},
    {"java/lang/Math", "signum", NULL, signum},
    IN_INTEGERS("bitCount", IR_BIT_COUNT),
    IN_INTEGERS("numberOfLeadingZeros", IR_LEADING_ZEROS),
    IN_INTEGERS("numberOfTrailingZeros", IR_TRAILING_ZEROS),
    IN_INTEGERS("reverseBytes", IR_SWAP_BYTES),
    IN_BOTH("java/lang/Short", "java/lang/Character", "reverseBytes", NULL, swap_two_bytes),
    {"java/lang/Float", "floatToRawIntBits", NULL, one_operation, IR_BITS},
    {"java/lang/Float", "intBitsToFloat", NULL, one_operation, IR_BITS},
    {"java/lang/Double", "doubleToRawLongBits", NULL, one_operation, IR_BITS},
    {"java/lang/Double", "longBitsToDouble", NULL, one_operation, IR_BITS},
    {0},
};
