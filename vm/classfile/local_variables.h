/* A method's LocalVariableTables. The parser has checked their ranges, slots and descriptors. */
#pragma once

#include "vm/classfile/class_file.h"

typedef struct LocalVariable {
    uint32_t start, end; /* Bytecode indices. */
    uint16_t slot;
    const Symbol *name, *descriptor;
} LocalVariable;

/* An stb_ds array. `attribute_name` is that of the table of descriptors, or of the one of signatures. */
LocalVariable *local_variables(const MemberInfo *method, const char *attribute_name);
