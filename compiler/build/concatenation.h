/* Making a string from its parts: they are measured, and then written once into bytes of the right size. */
#pragma once

#include "compiler/build/builder.h"

typedef struct Part {
    JavaType type; /* A string or null, a char, an int or a long. */
    IrNode *value;
} Part;

/* The parts are an stb_ds array. The library has its own ways with an empty result, which vary by release. */
bool is_never_empty(Builder *builder, const Part *parts);

/* Where it exits or stops, the interpreter starts again with the present instruction. */
IrNode *build_concatenation(Builder *builder, const Part *parts);
