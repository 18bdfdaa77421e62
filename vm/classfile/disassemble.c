#include "vm/classfile/disassemble.h"

#include "vm/classfile/bytecodes.h"
#include "vm/classfile/constant_pool.h"
#include "vm/support/printable.h"

#include <inttypes.h>

static void print_name_and_type(PoolMember member, FILE *out) {
    print_on_one_line(out, member.name->text);
    fputc(':', out);
    print_on_one_line(out, member.descriptor->text);
}

static void print_entry(const ClassFile *file, unsigned index, FILE *out) {
    switch (pool_tag(file, index)) {
    case JVM_CONSTANT_Integer: fprintf(out, "%d", pool_number(file, index).i); break;
    case JVM_CONSTANT_Long: fprintf(out, "%" PRId64 "L", pool_number(file, index).j); break;
    case JVM_CONSTANT_Float: fprintf(out, "%.9gF", pool_number(file, index).f); break;
    case JVM_CONSTANT_Double: fprintf(out, "%.17gD", pool_number(file, index).d); break;
    case JVM_CONSTANT_Class:
    case JVM_CONSTANT_MethodType: print_on_one_line(out, pool_text(file, index)->text); break;
    case JVM_CONSTANT_String:
        fputc('"', out);
        print_on_one_line(out, pool_text(file, index)->text);
        fputc('"', out);
        break;
    case JVM_CONSTANT_Fieldref:
    case JVM_CONSTANT_Methodref:
    case JVM_CONSTANT_InterfaceMethodref:
        print_entry(file, pool_member(file, index).owner, out);
        fputc('.', out);
        print_name_and_type(pool_member(file, index), out);
        break;
    case JVM_CONSTANT_Dynamic:
    case JVM_CONSTANT_InvokeDynamic: print_name_and_type(pool_member(file, index), out); break;
    case JVM_CONSTANT_MethodHandle:
        print_entry(file, pool_method_handle(file, index).member_index, out);
        break;
    default: fprintf(out, "#%u", index);
    }
}

static void print_switch(Bytes code, uint32_t at, FILE *out) {
    uint32_t case_count = bytecode_jump_count(code, at) - 1;
    for (uint32_t i = 0; i < case_count; i++)
        fprintf(out, "%d: %" PRId64 ", ", bytecode_switch_key(code, at, i),
                bytecode_jump_target(code, at, i));
    fprintf(out, "default: %" PRId64, bytecode_jump_target(code, at, case_count));
}

static void print_element_type(uint8_t code, FILE *out) {
    static const char *const names[] = {"boolean", "char", "float", "double", "byte", "short", "int", "long"};
    if (code >= JVM_T_BOOLEAN && code <= JVM_T_LONG)
        fputs(names[code - JVM_T_BOOLEAN], out);
}

static void print_operands(const ClassFile *file, Bytes code, uint32_t at, FILE *out) {
    const uint8_t *operands = code.data + at + 1;
    bool is_wide = code.data[at] == JVM_OPC_wide;
    switch (bytecode_opcode(code, at)) {
    case JVM_OPC_bipush: fprintf(out, "%d", (int8_t)*operands); break;
    case JVM_OPC_sipush: fprintf(out, "%d", (int16_t)read_u2(operands)); break;
    case JVM_OPC_iload ... JVM_OPC_aload:
    case JVM_OPC_istore ... JVM_OPC_astore:
    case JVM_OPC_ret: fprintf(out, "%u", bytecode_local_access(code, at).local); break;
    case JVM_OPC_iinc:
        fprintf(out, "%u, %d", bytecode_local_access(code, at).local,
                is_wide ? (int16_t)read_u2(operands + 3) : (int8_t)operands[1]);
        break;
    case JVM_OPC_ifeq ... JVM_OPC_jsr:
    case JVM_OPC_ifnull ... JVM_OPC_jsr_w: fprintf(out, "%" PRId64, bytecode_jump_target(code, at, 0)); break;
    case JVM_OPC_tableswitch:
    case JVM_OPC_lookupswitch: print_switch(code, at, out); break;
    case JVM_OPC_newarray: print_element_type(*operands, out); break;
    case JVM_OPC_ldc: print_entry(file, *operands, out); break;
    case JVM_OPC_multianewarray:
        print_entry(file, read_u2(operands), out);
        fprintf(out, ", %u", operands[2]);
        break;
    default: print_entry(file, read_u2(operands), out);
    }
}

void disassemble(const MemberInfo *method, FILE *out) {
    Bytes code = code_attribute(method).bytecode;
    for (uint32_t at = 0, length; at < code.length && (length = bytecode_length(code, at)); at += length) {
        fprintf(out, "%d %u %s", line_number_at(method, (int)at), at,
                bytecode_info[bytecode_opcode(code, at)].name);
        if (length > 1) {
            fputc(' ', out);
            print_operands(method->file, code, at, out);
        }
        fputc('\n', out);
    }
}
