/* Register code as text: a line for each position, with its bytecode index in brackets. */
#include "vm/classfile/descriptor.h"
#include "vm/interp/register_code.h"

#include <inttypes.h>
#include <string.h>

static void print_constant(const Instruction *instruction, FILE *out) {
    Value value = instruction_constant(instruction);
    switch (instruction->type) {
    case TYPE_LONG: fprintf(out, " %" PRId64, value.j); break;
    case TYPE_FLOAT: fprintf(out, " %.9g", value.f); break;
    case TYPE_DOUBLE: fprintf(out, " %.17g", value.d); break;
    case TYPE_REFERENCE: fputs(" null", out); break;
    default: fprintf(out, " %d", value.i);
    }
}

static void print_switch(SwitchTable table, FILE *out) {
    for (uint32_t i = 0; i < table.count; i++)
        fprintf(out, " %d -> %u,", table.keys[i], table.targets[i]);
    fprintf(out, " default -> %u", table.targets[table.count]);
}

static void print_list(RegisterList list, FILE *out) {
    fputs(" (", out);
    for (uint32_t i = 0; i < list.count; i++)
        fprintf(out, "%sr%u", i ? " " : "", list.registers[i]);
    fputc(')', out);
}

static void print_instruction(const RegisterCode *code, const Instruction *instruction, FILE *out) {
    const OperationInfo *info = &operation_info[instruction->op];
    bool has_result = instruction_has_result(instruction);
    if (has_result)
        fprintf(out, "r%u = ", instruction->a);
    fputs(info->name, out);
    if (strpbrk(info->roles, "?!") || instruction->op == OP_NEW_ARRAY)
        fprintf(out, " %s", instruction->type == TYPE_REFERENCE ? "ref" : type_name(instruction->type));

    const uint16_t operands[] = {instruction->a, instruction->b, instruction->c};
    for (size_t i = has_result; i < COUNT_OF(operands); i++)
        if (role_type(info->roles[i], instruction->type) != TYPE_VOID)
            fprintf(out, " r%u", operands[i]);

    if (instruction->op == OP_CONST)
        print_constant(instruction, out);
    else if (instruction->op == OP_SWITCH)
        print_switch(instruction_switch(code, instruction), out);
    else if (instruction->op == OP_IADD_CONST)
        fprintf(out, " %d", instruction->x);
    else if (info->effects & OP_BRANCHES)
        fprintf(out, " -> %d", instruction->x);
    else if (instruction->x)
        fprintf(out, " #%d", instruction->x);
    if (info->effects & OP_LIST)
        print_list(instruction_list(code, instruction), out);
}

void register_code_print(const RegisterCode *code, FILE *out) {
    for (uint32_t position = 0; position < code->length; position++) {
        fprintf(out, "%4u [%u] ", position, code->bytecode_indices[position]);
        print_instruction(code, &code->instructions[position], out);
        fputc('\n', out);
    }
    for (const CatchRange *range = code->catches; range < code->catches + code->catch_count; range++)
        fprintf(out, "     catch #%u from %u until %u -> %u\n", range->class_index, range->start, range->end,
                range->handler);
}
