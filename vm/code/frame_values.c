/* Reading a frame in place. A compiled one is read as deoptimization would, from a copy of its run's exit. */
#include "vm/code/frame_values.h"

#include "vm/code/code_region.h"
#include "vm/code/compiled_code.h"
#include "vm/code/native_frame.h"
#include "vm/code/pending_writes.h"
#include "vm/interp/counted_locks.h"
#include "vm/interp/lock_nesting.h"
#include "vm/support/containers.h"

#include <string.h>

static void read_compiled(const FrameWalk *walk, Value *registers) {
    ExitFrame exit = *(const ExitFrame *)walk->frame;
    while (exit.link != walk->link)
        exit_drop_frame(&exit, code_returned_to(true_return_address(walk->thread, exit.link)));
    const void *return_address = true_return_address(walk->thread, exit.link);
    const CompiledCode *code = code_returned_to(return_address);
    const CodeDescription *description = &code->description;
    const CodeSite *site = code_site(code, exit.link, return_address);
    const ValueLocation *location = &description->locations[site->first_location];
    for (const InlinedScope *inner = &description->scopes[site->scope]; inner != walk->scope;
         inner = inner->caller)
        location = next_run(location);
    exit_read_scope(&exit, description, location, NULL, registers);
    pending_writes_apply(walk->thread, walk->link, walk->scope, registers);
}

static uint32_t position_of(const FrameWalk *walk) {
    return walk->scope
               ? walk->scope->position
               : instruction_position(walk->method->code, ((const InterpretedFrame *)walk->frame)->at);
}

/* The instruction is under way, so its operands count only if something reads them again. */
static void find_types(const RegisterCode *code, uint32_t position, JavaType *types) {
    uint64_t live[(code->register_count + 63) / 64];
    live_across(code, position, live);
    live_types(code, position, types);
    for (uint32_t number = 0; number < code->register_count; number++)
        if (!(live[number / 64] >> number % 64 & 1))
            types[number] = TYPE_VOID;
}

FrameValues frame_values(const FrameWalk *walk) {
    const RegisterCode *code = walk->method->code;
    FrameValues values = {
        .code = code,
        .position = position_of(walk),
        .types = checked_calloc(code->register_count, sizeof(JavaType)),
        .registers = checked_calloc(code->register_count, sizeof(Value)),
    };
    find_types(code, values.position, values.types);
    if (walk->scope)
        read_compiled(walk, values.registers);
    else
        memcpy(values.registers, ((const InterpretedFrame *)walk->frame)->registers,
               code->register_count * sizeof(Value));
    return values;
}

void frame_values_free(FrameValues *values) {
    free(values->types);
    free(values->registers);
}

Object **frame_monitors(const FrameWalk *walk) {
    if (walk->frame->kind == FRAME_NATIVE)
        return NULL;
    if (walk->method->code->counts_locks)
        return counted_locks_of(walk->thread, walk->frame);
    uint16_t *numbers = held_lock_registers(walk->method->code, position_of(walk));
    if (!numbers)
        return NULL;
    FrameValues values = frame_values(walk);
    Object **monitors = NULL;
    for (ptrdiff_t i = 0; i < arrlen(numbers); i++)
        if (frame_values_object(&values, numbers[i]))
            arrput(monitors, value_object(values.registers[numbers[i]]));
    frame_values_free(&values);
    arrfree(numbers);
    return monitors;
}
