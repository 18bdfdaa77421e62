/* A fused handler runs two instructions with one dispatch: a prelude, which cannot fail, then the one after
 * it. That one keeps its own handler, for jumps to it. A prelude advances `at` and gives the new
 * instruction's operand c, for which it has just made the value. The pairs are those that programs run most.
 */
#pragma once

#include "vm/interp/handlers/handler.h"

/* For a handler that is not fused. */
HANDLER_INLINE Value no_prelude(Instruction **at, Value *registers) {
    return registers[(*at)->c];
}

HANDLER_INLINE Value end_prelude(Instruction **at, Value *registers, Value result) {
    registers[(*at)++->a] = result;
    return result;
}

HANDLER_INLINE Value constant_prelude(Instruction **at, Value *registers) {
    return end_prelude(at, registers, constant_in(*at));
}

HANDLER_INLINE Value move_prelude(Instruction **at, Value *registers) {
    return end_prelude(at, registers, registers[(*at)->b]);
}

HANDLER_INLINE Value increment_prelude(Instruction **at, Value *registers) {
    return end_prelude(at, registers, int_value(registers[(*at)->b].i + (*at)->x));
}
