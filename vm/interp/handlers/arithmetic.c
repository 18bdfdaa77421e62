/* Handlers for what computes a register from registers. */
#include "vm/interp/arithmetic.h"

#include "vm/interp/handlers/binding.h"

#include <math.h>

/* Each row gives the result from the Values b and c. */
#define FORMULAS(X)                                                  \
    X(MOVE, b)                                                       \
    X(CONST, constant_in(at))                                        \
    X(IADD_CONST, int_value(b.i + at->x))                            \
    X(IADD, int_value(b.i + c.i))                                    \
    X(ISUB, int_value(b.i - c.i))                                    \
    X(IMUL, int_value(b.i * c.i))                                    \
    X(INEG, int_value(-b.i))                                         \
    X(IAND, int_value(b.i & c.i))                                    \
    X(IOR, int_value(b.i | c.i))                                     \
    X(IXOR, int_value(b.i ^ c.i))                                    \
    X(ISHL, int_value((int32_t)((uint32_t)b.i << (c.i & 31))))       \
    X(ISHR, int_value(b.i >> (c.i & 31)))                            \
    X(IUSHR, int_value((int32_t)((uint32_t)b.i >> (c.i & 31))))      \
    X(LADD, long_value(b.j + c.j))                                   \
    X(LSUB, long_value(b.j - c.j))                                   \
    X(LMUL, long_value(b.j * c.j))                                   \
    X(LNEG, long_value(-b.j))                                        \
    X(LAND, long_value(b.j & c.j))                                   \
    X(LOR, long_value(b.j | c.j))                                    \
    X(LXOR, long_value(b.j ^ c.j))                                   \
    X(LSHL, long_value((int64_t)(b.bits << (c.i & 63))))             \
    X(LSHR, long_value(b.j >> (c.i & 63)))                           \
    X(LUSHR, long_value((int64_t)(b.bits >> (c.i & 63))))            \
    X(FADD, float_value(b.f + c.f))                                  \
    X(FSUB, float_value(b.f - c.f))                                  \
    X(FMUL, float_value(b.f * c.f))                                  \
    X(FDIV, float_value(b.f / c.f))                                  \
    X(FREM, float_value(fmodf(b.f, c.f)))                            \
    X(FNEG, float_value(-b.f))                                       \
    X(DADD, double_value(b.d + c.d))                                 \
    X(DSUB, double_value(b.d - c.d))                                 \
    X(DMUL, double_value(b.d * c.d))                                 \
    X(DDIV, double_value(b.d / c.d))                                 \
    X(DREM, double_value(fmod(b.d, c.d)))                            \
    X(DNEG, double_value(-b.d))                                      \
    X(I2L, long_value(b.i))                                          \
    X(I2F, float_value((float)b.i))                                  \
    X(I2D, double_value(b.i))                                        \
    X(L2I, int_value((int32_t)b.j))                                  \
    X(L2F, float_value((float)b.j))                                  \
    X(L2D, double_value((double)b.j))                                \
    X(F2I, int_value(double_to_int(b.f)))                            \
    X(F2L, long_value(double_to_long(b.f)))                          \
    X(F2D, double_value(b.f))                                        \
    X(D2I, int_value(double_to_int(b.d)))                            \
    X(D2L, long_value(double_to_long(b.d)))                          \
    X(D2F, float_value((float)b.d))                                  \
    X(I2B, int_value((int8_t)b.i))                                   \
    X(I2C, int_value((uint16_t)b.i))                                 \
    X(I2S, int_value((int16_t)b.i))                                  \
    X(LCMP, int_value(long_compare(b.j, c.j)))                       \
    X(FCMPL, int_value(double_compare_low(b.f, c.f)))                \
    X(FCMPG, int_value(double_compare_high(b.f, c.f)))               \
    X(DCMPL, int_value(double_compare_low(b.d, c.d)))                \
    X(DCMPG, int_value(double_compare_high(b.d, c.d)))

/* The operation, the member of Value that it divides, and its result. */
#define DIVISIONS(X)                                 \
    X(IDIV, i, int_value(int_quotient(b.i, c.i)))    \
    X(IREM, i, int_value(int_remainder(b.i, c.i)))   \
    X(LDIV, j, long_value(long_quotient(b.j, c.j)))  \
    X(LREM, j, long_value(long_remainder(b.j, c.j)))

#define AS_FORMULA_HANDLER(op, result)                                                  \
    static HANDLER(run_##op) {                                                          \
        Value __attribute__((unused)) b = registers[at->b];                             \
        Value __attribute__((unused)) c = registers[at->c];                             \
        registers[at->a] = result;                                                      \
        RUN(at + 1);                                                                    \
    }
FORMULAS(AS_FORMULA_HANDLER)

#define AS_DIVISION_HANDLER(op, member, result)           \
    static HANDLER(run_##op) {                            \
        Value b = registers[at->b], c = registers[at->c]; \
        if (UNLIKELY(c.member == 0))                      \
            HAND_OVER(raise_division_by_zero);            \
        registers[at->a] = result;                        \
        RUN(at + 1);                                      \
    }
DIVISIONS(AS_DIVISION_HANDLER)

static HANDLER(run_NOP) {
    RUN(at + 1);
}

Handler arithmetic_handler(const Instruction *instruction) {
#define AS_ROW(op, ...) [OP_##op] = run_##op,
    static const Handler handlers[OPERATION_COUNT] = {FORMULAS(AS_ROW) DIVISIONS(AS_ROW) AS_ROW(NOP)};
    return handlers[instruction->op];
}
