/* Between the two files of handlers for calls. */
#pragma once

#include "vm/interp/handlers/handler.h"

/* calls.c: makes any call, at any stage of linking. */
RARE_HANDLER(call_generally);

/* linked_calls.c: gives the instruction the best handler for the callee that it has just selected. It does
 * nothing if that has been done, or if the callee has yet to be translated. */
void call_quicken(Instruction *at, const RegisterCode *code, Method *callee, Value receiver);

static inline bool has_receiver_profile(const Instruction *at) {
    return at->op == OP_INVOKE_VIRTUAL || at->op == OP_INVOKE_INTERFACE;
}
