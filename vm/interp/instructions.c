/* Reading instructions. It needs no running VM. */
#include "vm/interp/records.h"

#define AS_INFO(id, roles, effects) [OP_##id] = {#id, roles, effects},
const OperationInfo operation_info[OPERATION_COUNT] = {OPERATIONS(AS_INFO)};

JavaType role_type(char role, JavaType instruction_type) {
    static const JavaType types[128] = {
        ['I'] = TYPE_INT, ['J'] = TYPE_LONG, ['F'] = TYPE_FLOAT, ['D'] = TYPE_DOUBLE, ['A'] = TYPE_REFERENCE,
        ['i'] = TYPE_INT, ['j'] = TYPE_LONG, ['f'] = TYPE_FLOAT, ['d'] = TYPE_DOUBLE, ['a'] = TYPE_REFERENCE,
    };
    return role == '?' || role == '!' ? type_widened(instruction_type) : types[(int)role];
}

bool instruction_has_result(const Instruction *instruction) {
    char role = operation_info[instruction->op].roles[0];
    return role == '!' ? instruction->type != TYPE_VOID : role >= 'a';
}

RegisterList instruction_list(const RegisterCode *code, const Instruction *instruction) {
    ListRecord *list = instruction_record(code, instruction);
    return (RegisterList){list->count, list->registers, list_record_types(list)};
}

SwitchTable instruction_switch(const RegisterCode *code, const Instruction *instruction) {
    SwitchRecord *table = instruction_record(code, instruction);
    return (SwitchTable){table->count, table->keys, switch_record_targets(table)};
}

Value instruction_constant(const Instruction *instruction) {
    return constant_in(instruction);
}
