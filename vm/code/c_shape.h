/* How the values of a call between Java and C travel. The library has split the structs and chosen the
 * registers, so a call is a list of 64-bit words, and each Java argument belongs to one of them. Two
 * arguments with the same word are an array, or null, and an offset from its address. */
#pragma once

#include "vm/support/basics.h"

enum { C_INTEGER_REGISTERS = 6, C_VECTOR_REGISTERS = 8, C_MAX_ARGUMENTS = 255 };

typedef enum CWord {
    WORD_FUNCTION,
    WORD_RESULT_BUFFER, /* Where a result in two registers is put. */
    WORD_ERRNO_PLACE,
    WORD_VECTOR_COUNT, /* For a variadic function. It may be told of more, so this is not used. */
    FIRST_INTEGER_WORD,
    FIRST_VECTOR_WORD = FIRST_INTEGER_WORD + C_INTEGER_REGISTERS,
    FIRST_STACK_WORD = FIRST_VECTOR_WORD + C_VECTOR_REGISTERS,
} CWord;

/* The registers of a result. A struct's two halves need not be of one kind. */
typedef struct CResult {
    uint8_t count;
    bool is_vector[2];
} CResult;

/* It has no padding, and is zero where it is unused. */
typedef struct CShape {
    uint16_t words[C_MAX_ARGUMENTS]; /* By argument. */
    uint16_t argument_count;
    /* The words in use. With any on the stack, all integer registers count, so C's rules put the rest there.
     */
    uint8_t integer_count, vector_count, stack_count;
    CResult result;
    bool captures_errno;
    bool is_critical; /* The function is short, and does not call Java. */
} CShape;

/* A vector register takes 16 bytes of a result buffer. */
static inline uint64_t *second_half_in(uint64_t *buffer, CResult result) {
    return buffer + (result.is_vector[0] ? 2 : 1);
}
