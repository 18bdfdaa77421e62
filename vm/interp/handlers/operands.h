/* Reaching objects through registers. */
#pragma once

#include "vm/interp/records.h"

/* Every type that a field or element can have, for making a handler of each. */
#define STORED_TYPES(X) X(BOOLEAN) X(BYTE) X(CHAR) X(SHORT) X(INT) X(LONG) X(FLOAT) X(DOUBLE) X(REFERENCE)

/* For a handler that cannot stop. Unlike value_object, it lets the decoding fold into an address. */
static inline void *fleeting_object(Value value) {
    return (void *)((uintptr_t)value.ref << REF_SHIFT);
}

/* Adds a reference to the instruction's TypeProfile. */
static inline void profile_operand(const Instruction *at, const RegisterCode *code, Value operand) {
    type_counters_add(instruction_type_counters(code, at), fleeting_object(operand));
}
