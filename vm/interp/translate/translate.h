/* From bytecode to register code. The translator knows nothing of threads, and resolves nothing. */
#pragma once

#include "vm/interp/register_code.h"

typedef struct TranslationError {
    const char *reason;
    uint32_t bytecode_index;
} TranslationError;

/* The instructions have no handlers yet. Returns NULL and fills in `error` if the bytecode makes no sense.
 * That is no substitute for verification: the types of locals and the classes of objects go unchecked. */
MUST_CHECK RegisterCode *translate_method(Method *method, bool with_profile, TranslationError *error);

/* A value on the operand stack: a constant that nothing has loaded yet, or whichever register holds it. */
typedef struct StackEntry {
    JavaType type; /* Widened. */
    bool is_constant;
    uint16_t number;
    Value constant;
} StackEntry;

/* Where register code keeps the locals and operands of the bytecode at one index. Both are stb_ds arrays. */
typedef struct SlotMap {
    uint32_t bytecode_index;
    StackEntry *locals;   /* By slot, with no types. One that the method never uses is a constant. */
    StackEntry *operands; /* What lies under the instruction's own operands, from the bottom. */
} SlotMap;

/* Translates again a method that has register code: only inspecting a frame needs the map. */
SlotMap translate_slot_map(Method *method, uint32_t bytecode_index);
