/* Choosing the handler that each instruction starts with. */
#pragma once

#include "vm/interp/handlers/handler.h"

void handlers_bind(RegisterCode *code);

/* One for each file of handlers. */
Handler arithmetic_handler(const Instruction *instruction);
Handler branch_handler(const Instruction *instruction, bool is_profiled);
Handler field_handler(void);
Handler array_handler(const Instruction *instruction, bool is_profiled);
Handler allocation_handler(const Instruction *instruction);
Handler object_handler(const Instruction *instruction, bool is_profiled);
Handler call_handler(const Instruction *instruction);
Handler exception_handler(const Instruction *instruction);

/* Whether the instruction's cache holds the field's offset. */
bool field_access_is_linked(const Instruction *instruction);

/* For an instruction and the next together (see preludes.h); NULL if there is no such handler. */
Handler fused_arithmetic_handler(const Instruction *first);
Handler fused_branch_handler(const Instruction *first, bool is_profiled);

/* For code with has_checked_end; NULL where the usual handler will do. */
Handler checked_frame_handler(const RegisterCode *code, const Instruction *instruction);

/* For debuggable code: the same, and the events that other handlers cause. Those may stop. */
Handler debugger_handler(const Instruction *instruction);
void tell_of_ending_frame(const Instruction *at, const Value *registers, Thread *thread,
                          const RegisterCode *code);
void tell_of_field_access(const Instruction *at, const Value *registers, Thread *thread,
                          const RegisterCode *code, Field *field);
