/* Gathering and scattering the bits that a mask selects, where the processor has an instruction for it. */
#include "classlib-glue/routines/routines.h"

#include <immintrin.h>

#define DEFINE_MOVE(name, class_name, descriptor, Word, instruction)                          \
    __attribute__((target("bmi2"))) static Word by##instruction(Word value, Word mask) {      \
        return instruction(value, mask);                                                      \
    }                                                                                         \
    ROUTINE(ROUTINE_TRIES, class_name, #name, descriptor, name##_##Word, Word value, Word mask) { \
        return __builtin_cpu_supports("bmi2") ? by##instruction(value, mask) : ROUTINE_DECLINES;  \
    }

DEFINE_MOVE(compress, "java/lang/Integer", "(II)I", int32_t, _pext_u32)
DEFINE_MOVE(expand, "java/lang/Integer", "(II)I", int32_t, _pdep_u32)
DEFINE_MOVE(compress, "java/lang/Long", "(JJ)J", int64_t, _pext_u64)
DEFINE_MOVE(expand, "java/lang/Long", "(JJ)J", int64_t, _pdep_u64)
