/* A copy of register code with nothing in it that running changes. */
#include "vm/interp/records.h"
#include "vm/support/fatal.h"

#include <string.h>

static size_t record_size(const RegisterCode *code, const Instruction *instruction) {
    size_t size = 0;
    if (operation_info[instruction->op].effects & OP_LIST)
        size = list_record_size(instruction_list(code, instruction).count);
    else if (instruction->op == OP_SWITCH)
        size = switch_record_size(instruction_switch(code, instruction).count, false);
    return align_up(size, _Alignof(ListRecord));
}

static void copy_list(ListRecord *record, RegisterList list) {
    record->count = (uint16_t)list.count;
    memcpy(record->registers, list.registers, list.count * sizeof *list.registers);
    memcpy(list_record_types(record), list.types, list.count * sizeof *list.types);
}

/* The interpreter keeps what it likes in an operand that has no role. */
static Instruction fixed_part(const Instruction *instruction) {
    const char *roles = operation_info[instruction->op].roles;
    return (Instruction){
        .op = instruction->op,
        .type = instruction->type,
        .a = roles[0] == '-' ? 0 : instruction->a,
        .b = roles[1] == '-' ? 0 : instruction->b,
        .c = roles[2] == '-' ? 0 : instruction->c,
        .x = instruction->x,
        .cache = instruction->op == OP_CONST ? instruction->cache : 0,
    };
}

static void copy_record(const RegisterCode *code, const Instruction *instruction, void *record) {
    if (instruction->op == OP_SWITCH)
        memcpy(record, instruction_record(code, instruction),
               switch_record_size(instruction_switch(code, instruction).count, false));
    else
        copy_list(record, instruction_list(code, instruction));
}

RegisterCode *register_code_copy_fixed(const RegisterCode *code, size_t *size) {
    size_t next_record = *size = sizeof *code + code->length * sizeof(Instruction);
    for (uint32_t position = 0; position < code->length; position++)
        *size += record_size(code, &code->instructions[position]);
    RegisterCode *copy = checked_calloc(1, *size);
    memcpy(copy, code, offsetof(RegisterCode, has_checked_end));
    copy->instructions = first_instruction(copy);
    for (uint32_t position = 0; position < code->length; position++) {
        const Instruction *original = &code->instructions[position];
        Instruction *instruction = &copy->instructions[position];
        *instruction = fixed_part(original);
        if (record_size(code, original) > 0) {
            instruction->cache = (uint32_t)next_record;
            copy_record(code, original, instruction_record(copy, instruction));
            next_record += record_size(code, original);
        }
    }
    return copy;
}
