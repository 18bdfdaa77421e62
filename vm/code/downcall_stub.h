/* How compiled code calls a C function in the safe state. */
#pragma once

#include "vm/code/c_shape.h"

/* What the caller puts on the stack. The function's other arguments are in their registers. */
typedef struct DowncallStack {
    void *function;
    uint64_t *result_buffer; /* This and the next may be NULL. */
    int *errno_place;
    struct DowncallForm {
        uint32_t word_count;
        CResult result;
        uint8_t unused;
    } form;
    uint64_t words[];
} DowncallStack;

/* Stands in for the function, and is a safepoint. Not callable from C. */
void downcall_stub(void);
