/* Accesses to the bytes of arrays of primitives, whose bounds have been checked. */
#pragma once

#include "compiler/build/builder.h"

enum { MAX_SHORT_COPY = 32 }; /* Bytes. */

typedef struct ArrayPlace {
    IrNode *array;
    IrNode *offset; /* A long, from the array's header. */
} ArrayPlace;

void build_store_at(Builder *builder, ArrayPlace place, JavaType type, IrNode *value);

/* With no call. The two may overlap. */
void build_short_copy(Builder *builder, ArrayPlace target, ArrayPlace source, int32_t size);
