/* What lib/lungo-gdb.py needs in order to name compiled code. It is exported, so that the script works with a
 * stripped library. The script knows the members by their order. */
#pragma once

#include "vm/support/basics.h"

typedef struct CodeIndex {
    uint8_t *start;
    _Atomic size_t size; /* 0 until the region exists. */
    uint32_t *owners;    /* The low address of each segment's CompiledCode. */
} CodeIndex;

enum { CODE_SEGMENT_SHIFT = 6 };

extern CodeIndex code_index;

typedef struct DebuggerTable {
    const CodeIndex *index;
    size_t segment_shift, quick_tier;
    /* The rest are offsets. */
    size_t code_method, code_tier, method_holder, method_info, class_name, info_name, symbol_text;
} DebuggerTable;
