/* Defining routines (vm/link/routine.h). The linker gathers the rows, as it does for builtins.
 *
 *     ROUTINE(ROUTINE_FOR_CLIENT, "java/lang/Math", "min", "(II)I", min_int, int32_t left, int32_t right) {
 *         return left < right ? left : right;
 *     }
 */
#pragma once

#include "vm/link/member.h"
#include "vm/link/routine.h"

#define ROUTINE(use, class_name, name, descriptor, function, ...)                                     \
    static int64_t function(__VA_ARGS__);                                                             \
    static const Routine function##_row                                                               \
        __attribute__((used, retain, section("lungo_routines"), no_sanitize("address"), aligned(8))) = \
            {class_name, name, descriptor, (const void *)function, use};                              \
    static int64_t function(__VA_ARGS__)

/* NULL if the method has none. */
const Routine *routine_for(const Method *method);
