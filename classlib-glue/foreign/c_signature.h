/* The library's description of a call to or from C, as a shape and as libffi wants it. */
#pragma once

#include "vm/code/c_shape.h"
#include "vm/object/object.h"

#include <ffi.h>

typedef struct Thread Thread;

typedef struct CSignature {
    CShape shape; /* First, since compiles read it through the library's pointer to the whole. */
    ffi_cif cif;
    ffi_type pair, *halves[3]; /* A result in two registers. */
    ffi_type *parameters[];
} CSignature;

/* From two arrays of VMStorage. Released with free(). NULL with an exception pending if they name a place
 * that the C convention does not have. */
MUST_CHECK CSignature *c_signature_new(Thread *thread, const Array *arguments, const Array *results);

/* The word that is libffi's parameter with this index. */
static inline unsigned word_of_parameter(const CShape *shape, unsigned index) {
    if (index < shape->integer_count)
        return FIRST_INTEGER_WORD + index;
    index -= shape->integer_count;
    return index < shape->vector_count ? FIRST_VECTOR_WORD + index
                                       : FIRST_STACK_WORD + index - shape->vector_count;
}
