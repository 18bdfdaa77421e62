/* Arithmetic that is one instruction for the machine, but a JNI call or a long method for the library. */
#include "classlib-glue/builtin.h"

#include <math.h>

/* A Value holds the same bits whichever way it is read. */
BUILTIN("java/lang/Float", "floatToRawIntBits", "(F)I", same_bits) {
    return arguments[0];
}
BUILTIN_ROW("java/lang/Float", "intBitsToFloat", "(I)F", same_bits);
BUILTIN_ROW("java/lang/Double", "doubleToRawLongBits", "(D)J", same_bits);
BUILTIN_ROW("java/lang/Double", "longBitsToDouble", "(J)D", same_bits);

BUILTIN("java/lang/Math", "sqrt", "(D)D", square_root) {
    return (Value){.d = sqrt(arguments[0].d)};
}
BUILTIN_ROW("java/lang/StrictMath", "sqrt", "(D)D", square_root);

BUILTIN("java/lang/Math", "fma", "(DDD)D", fused_double) {
    return (Value){.d = fma(arguments[0].d, arguments[1].d, arguments[2].d)};
}

BUILTIN("java/lang/Math", "fma", "(FFF)F", fused_float) {
    return (Value){.f = fmaf(arguments[0].f, arguments[1].f, arguments[2].f)};
}

BUILTIN("java/lang/Math", "multiplyHigh", "(JJ)J", multiply_high) {
    return long_value((int64_t)((__int128)arguments[0].j * arguments[1].j >> 64));
}
