/* Math's elementary functions, by the C library, which keeps within the one ulp that they are allowed.
 * Each is a builtin too, so that it gives one answer however it is reached. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/routines/routines.h"

#include <math.h>

#define MATH "java/lang/Math"

/* Close to a zero or a pole, the C library's reduction of a double argument can be off by hundreds of ulps.
 */
static bool is_ill_conditioned(double angle, double result) {
    return fabs(angle) > 1 && (fabs(result) < 0x1p-10 || fabs(result) > 0x1p10);
}

#define DEFINE_CAREFUL(name)                                                  \
    static double careful_##name(double angle) {                              \
        double result = name(angle);                                          \
        return is_ill_conditioned(angle, result) ? (double)name##l(angle) : result; \
    }

DEFINE_CAREFUL(sin)
DEFINE_CAREFUL(cos)
DEFINE_CAREFUL(tan)

#define DEFINE_FUNCTION(name, function)                                                        \
    BUILTIN(MATH, #name, "(D)D", math_##name) {                                      \
        return double_value(function(arguments[0].d));                                   \
    }                                                                                \
    ROUTINE(ROUTINE_COMPUTES, MATH, #name, "(D)D", name##_of_bits, uint64_t bits) { \
        return double_value(function((Value){.bits = bits}.d)).j;                        \
    }

DEFINE_FUNCTION(sin, careful_sin)
DEFINE_FUNCTION(cos, careful_cos)
DEFINE_FUNCTION(tan, careful_tan)
DEFINE_FUNCTION(exp, exp)
DEFINE_FUNCTION(log, log)

/* C makes 1 to any power 1, and also -1 to an infinite one. Programs expect exact squares and roots. */
static double power(double base, double exponent) {
    if (exponent == 2)
        return base * base;
    if (exponent == 0.5 && base > 0)
        return sqrt(base);
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

BUILTIN(MATH, "pow", "(DD)D", math_pow) {
    return double_value(power(arguments[0].d, arguments[1].d));
}

ROUTINE(ROUTINE_COMPUTES, MATH, "pow", "(DD)D", pow_of_bits, uint64_t base, uint64_t exponent) {
    return double_value(power((Value){.bits = base}.d, (Value){.bits = exponent}.d)).j;
}
