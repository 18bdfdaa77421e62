/* Handlers for what computes a register from registers. */
#include "vm/interp/arithmetic.h"

#include "vm/interp/handlers/binding.h"
#include "vm/interp/handlers/preludes.h"

#include <math.h>

/* The operation, and its result from the Value b. */
#define UNARY_FORMULAS(X)                   \
    X(MOVE, b)                              \
    X(CONST, constant_in(at))               \
    X(IADD_CONST, int_value(b.i + at->x))   \
    X(INEG, int_value(-b.i))                \
    X(LNEG, long_value(-b.j))               \
    X(FNEG, float_value(-b.f))              \
    X(DNEG, double_value(-b.d))             \
    X(I2L, long_value(b.i))                 \
    X(I2F, float_value((float)b.i))         \
    X(I2D, double_value(b.i))               \
    X(L2I, int_value((int32_t)b.j))         \
    X(L2F, float_value((float)b.j))         \
    X(L2D, double_value((double)b.j))       \
    X(F2I, int_value(double_to_int(b.f)))   \
    X(F2L, long_value(double_to_long(b.f))) \
    X(F2D, double_value(b.f))               \
    X(D2I, int_value(double_to_int(b.d)))   \
    X(D2L, long_value(double_to_long(b.d))) \
    X(D2F, float_value((float)b.d))         \
    X(I2B, int_value((int8_t)b.i))          \
    X(I2C, int_value((uint16_t)b.i))        \
    X(I2S, int_value((int16_t)b.i))

/* The operation, when it has a result, and that result from the Values b and c. */
#define BINARY_FORMULAS(X)                                            \
    X(IADD, true, int_value(b.i + c.i))                               \
    X(ISUB, true, int_value(b.i - c.i))                               \
    X(IMUL, true, int_value(b.i * c.i))                               \
    X(IAND, true, int_value(b.i & c.i))                               \
    X(IOR, true, int_value(b.i | c.i))                                \
    X(IXOR, true, int_value(b.i ^ c.i))                               \
    X(ISHL, true, int_value((int32_t)((uint32_t)b.i << (c.i & 31))))  \
    X(ISHR, true, int_value(b.i >> (c.i & 31)))                       \
    X(IUSHR, true, int_value((int32_t)((uint32_t)b.i >> (c.i & 31)))) \
    X(LADD, true, long_value(b.j + c.j))                              \
    X(LSUB, true, long_value(b.j - c.j))                              \
    X(LMUL, true, long_value(b.j * c.j))                              \
    X(LAND, true, long_value(b.j & c.j))                              \
    X(LOR, true, long_value(b.j | c.j))                               \
    X(LXOR, true, long_value(b.j ^ c.j))                              \
    X(LSHL, true, long_value((int64_t)(b.bits << (c.i & 63))))        \
    X(LSHR, true, long_value(b.j >> (c.i & 63)))                      \
    X(LUSHR, true, long_value((int64_t)(b.bits >> (c.i & 63))))       \
    X(FADD, true, float_value(b.f + c.f))                             \
    X(FSUB, true, float_value(b.f - c.f))                             \
    X(FMUL, true, float_value(b.f * c.f))                             \
    X(FDIV, true, float_value(b.f / c.f))                             \
    X(FREM, true, float_value((float)double_remainder(b.f, c.f)))                       \
    X(DADD, true, double_value(b.d + c.d))                            \
    X(DSUB, true, double_value(b.d - c.d))                            \
    X(DMUL, true, double_value(b.d * c.d))                            \
    X(DDIV, true, double_value(b.d / c.d))                            \
    X(DREM, true, double_value(double_remainder(b.d, c.d)))                       \
    X(LCMP, true, int_value(long_compare(b.j, c.j)))                  \
    X(FCMPL, true, int_value(double_compare_low(b.f, c.f)))           \
    X(FCMPG, true, int_value(double_compare_high(b.f, c.f)))          \
    X(DCMPL, true, int_value(double_compare_low(b.d, c.d)))           \
    X(DCMPG, true, int_value(double_compare_high(b.d, c.d)))          \
    X(IDIV, c.i != 0, int_value(int_quotient(b.i, c.i)))              \
    X(IREM, c.i != 0, int_value(int_remainder(b.i, c.i)))             \
    X(LDIV, c.j != 0, long_value(long_quotient(b.j, c.j)))            \
    X(LREM, c.j != 0, long_value(long_remainder(b.j, c.j)))

#define DEFINE_FORMULA(name, prelude, is_defined, result)   \
    static HANDLER(name) {                                  \
        Value __attribute__((unused)) c = prelude(&at, registers); \
        Value __attribute__((unused)) b = registers[at->b]; \
        if (UNLIKELY(!(is_defined)))                        \
            HAND_OVER(raise_division_by_zero);              \
        registers[at->a] = result;                          \
        RUN(at + 1);                                        \
    }

#define AS_UNARY_HANDLER(op, result) DEFINE_FORMULA(run_##op, no_prelude, true, result)
#define AS_BINARY_HANDLERS(op, is_defined, result)              \
    DEFINE_FORMULA(run_##op, no_prelude, is_defined, result) \
    DEFINE_FORMULA(constant_then_##op, constant_prelude, is_defined, result)
UNARY_FORMULAS(AS_UNARY_HANDLER)
BINARY_FORMULAS(AS_BINARY_HANDLERS)

Handler arithmetic_handler(const Instruction *instruction) {
#define AS_ROW(op, ...) [OP_##op] = run_##op,
    static const Handler handlers[OPERATION_COUNT] = {UNARY_FORMULAS(AS_ROW) BINARY_FORMULAS(AS_ROW)};
    return handlers[instruction->op];
}

Handler fused_arithmetic_handler(const Instruction *first) {
#define AS_FUSED_ROW(op, ...) [OP_##op] = constant_then_##op,
    static const Handler handlers[OPERATION_COUNT] = {BINARY_FORMULAS(AS_FUSED_ROW)};
    return first->op == OP_CONST && first->a == first[1].c ? handlers[first[1].op] : NULL;
}
