/* Resolving the field of an instruction. */
#pragma once

#include "vm/interp/records.h"

/* Notes the field for the compiler. Returns NULL with an exception pending if it fails. */
MUST_CHECK static inline Field *field_site_resolve(Thread *thread, const RegisterCode *code,
                                                   const Instruction *access) {
    static const uint8_t opcodes[] = {JVM_OPC_getfield, JVM_OPC_putfield, JVM_OPC_getstatic,
                                      JVM_OPC_putstatic};
    Field *field =
        resolve_field(thread, code->source, (unsigned)access->x, opcodes[access->op - OP_GET_FIELD]);
    if (field && code->profiles)
        code->profiles[instruction_position(code, access)].has_field = true;
    return field;
}
