/* Math's elementary functions, by the C library, which keeps within the one ulp that they are allowed.
 * Each is a builtin too, so that it gives one answer however it is reached. */
#include "classlib-glue/builtin.h"
#include "classlib-glue/routines/routines.h"

#include <math.h>

#define MATH "java/lang/Math"

#define DEFINE_FUNCTION(name)                                                        \
    BUILTIN(MATH, #name, "(D)D", math_##name) {                                      \
        return double_value(name(arguments[0].d));                                   \
    }                                                                                \
    ROUTINE(ROUTINE_COMPUTES, MATH, #name, "(D)D", name##_of_bits, uint64_t bits) { \
        return double_value(name((Value){.bits = bits}.d)).j;                        \
    }

DEFINE_FUNCTION(sin)
DEFINE_FUNCTION(cos)
DEFINE_FUNCTION(tan)
DEFINE_FUNCTION(exp)
DEFINE_FUNCTION(log)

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
