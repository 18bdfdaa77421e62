/* What the activation at which a walk stands holds, be it interpreted or compiled. Nothing here stops. */
#pragma once

#include "vm/code/frame.h"
#include "vm/interp/register_code.h"
#include "vm/object/object.h"

typedef struct FrameValues {
    const RegisterCode *code;
    uint32_t position;
    /* By register. One that the method will not read again has TYPE_VOID, and its value means nothing. */
    JavaType *types;
    Value *registers;
} FrameValues;

/* Not for a native method. The objects stay alive as long as the activation does not move on. */
FrameValues frame_values(const FrameWalk *walk);
void frame_values_free(FrameValues *values);

/* NULL unless the register holds a live reference. */
static inline Object *frame_values_object(const FrameValues *values, uint32_t number) {
    return values->types[number] == TYPE_REFERENCE ? value_object(values->registers[number]) : NULL;
}

/* The monitors that the activation's bytecode has taken, newest first, as an stb_ds array. */
Object **frame_monitors(const FrameWalk *walk);
