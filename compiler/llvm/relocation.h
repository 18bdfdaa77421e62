/* A place in linked code, or in its description, that holds the address of something in this run. Each takes
 * 32 bits, since all such things lie in low memory. */
#pragma once

#include "vm/support/basics.h"

typedef enum __attribute__((packed)) RelocationPlace {
    IN_CODE,
    IN_CODE_RELATIVE, /* It holds the distance from the code. */
    IN_LOCATIONS,
    IN_CONSTANT_TABLE,
    IN_UNKNOWN_FORM, /* Then the code cannot be moved. */
} RelocationPlace;

typedef enum __attribute__((packed)) RelocationTarget {
    TO_SYMBOL,       /* `number` is the index of an IrSymbol, */
    TO_ROUTINE,      /* of the method's, */
    TO_RUNTIME_CALL, /* or a RuntimeCall. */
    TO_CARD_TABLE,
    TO_CONSTANT_TABLE,
    TO_NOTHING,
} RelocationTarget;

typedef struct Relocation {
    RelocationPlace place;
    RelocationTarget target;
    uint16_t number;
    uint32_t offset; /* In bytes from the code's start; otherwise an index. */
} Relocation;
