/* The table of bytecodes, and the layouts of those whose length varies. */
#include "vm/classfile/bytecodes.h"

/* name, length, slots popped, slots pushed */
#define BYTECODES(X)                                                                               \
    X(nop, 1, 0, 0) X(aconst_null, 1, 0, 1) X(bipush, 2, 0, 1) X(sipush, 3, 0, 1)                  \
    X(iconst_m1, 1, 0, 1) X(iconst_0, 1, 0, 1) X(iconst_1, 1, 0, 1) X(iconst_2, 1, 0, 1)           \
    X(iconst_3, 1, 0, 1) X(iconst_4, 1, 0, 1) X(iconst_5, 1, 0, 1)                                 \
    X(fconst_0, 1, 0, 1) X(fconst_1, 1, 0, 1) X(fconst_2, 1, 0, 1)                                 \
    X(lconst_0, 1, 0, 2) X(lconst_1, 1, 0, 2) X(dconst_0, 1, 0, 2) X(dconst_1, 1, 0, 2)            \
    X(ldc, 2, 0, 1) X(ldc_w, 3, 0, 1) X(ldc2_w, 3, 0, 2)                                           \
    X(iload, 2, 0, 1) X(lload, 2, 0, 2) X(fload, 2, 0, 1) X(dload, 2, 0, 2) X(aload, 2, 0, 1)      \
    X(iload_0, 1, 0, 1) X(iload_1, 1, 0, 1) X(iload_2, 1, 0, 1) X(iload_3, 1, 0, 1)                \
    X(lload_0, 1, 0, 2) X(lload_1, 1, 0, 2) X(lload_2, 1, 0, 2) X(lload_3, 1, 0, 2)                \
    X(fload_0, 1, 0, 1) X(fload_1, 1, 0, 1) X(fload_2, 1, 0, 1) X(fload_3, 1, 0, 1)                \
    X(dload_0, 1, 0, 2) X(dload_1, 1, 0, 2) X(dload_2, 1, 0, 2) X(dload_3, 1, 0, 2)                \
    X(aload_0, 1, 0, 1) X(aload_1, 1, 0, 1) X(aload_2, 1, 0, 1) X(aload_3, 1, 0, 1)                \
    X(istore, 2, 1, 0) X(lstore, 2, 2, 0) X(fstore, 2, 1, 0) X(dstore, 2, 2, 0) X(astore, 2, 1, 0) \
    X(istore_0, 1, 1, 0) X(istore_1, 1, 1, 0) X(istore_2, 1, 1, 0) X(istore_3, 1, 1, 0)            \
    X(lstore_0, 1, 2, 0) X(lstore_1, 1, 2, 0) X(lstore_2, 1, 2, 0) X(lstore_3, 1, 2, 0)            \
    X(fstore_0, 1, 1, 0) X(fstore_1, 1, 1, 0) X(fstore_2, 1, 1, 0) X(fstore_3, 1, 1, 0)            \
    X(dstore_0, 1, 2, 0) X(dstore_1, 1, 2, 0) X(dstore_2, 1, 2, 0) X(dstore_3, 1, 2, 0)            \
    X(astore_0, 1, 1, 0) X(astore_1, 1, 1, 0) X(astore_2, 1, 1, 0) X(astore_3, 1, 1, 0)            \
    X(iaload, 1, 2, 1) X(laload, 1, 2, 2) X(faload, 1, 2, 1) X(daload, 1, 2, 2)                    \
    X(aaload, 1, 2, 1) X(baload, 1, 2, 1) X(caload, 1, 2, 1) X(saload, 1, 2, 1)                    \
    X(iastore, 1, 3, 0) X(lastore, 1, 4, 0) X(fastore, 1, 3, 0) X(dastore, 1, 4, 0)                \
    X(aastore, 1, 3, 0) X(bastore, 1, 3, 0) X(castore, 1, 3, 0) X(sastore, 1, 3, 0)                \
    X(pop, 1, 1, 0) X(pop2, 1, 2, 0) X(swap, 1, 2, 2)                                              \
    X(dup, 1, 1, 2) X(dup_x1, 1, 2, 3) X(dup_x2, 1, 3, 4)                                          \
    X(dup2, 1, 2, 4) X(dup2_x1, 1, 3, 5) X(dup2_x2, 1, 4, 6)                                       \
    X(iadd, 1, 2, 1) X(ladd, 1, 4, 2) X(fadd, 1, 2, 1) X(dadd, 1, 4, 2)                            \
    X(isub, 1, 2, 1) X(lsub, 1, 4, 2) X(fsub, 1, 2, 1) X(dsub, 1, 4, 2)                            \
    X(imul, 1, 2, 1) X(lmul, 1, 4, 2) X(fmul, 1, 2, 1) X(dmul, 1, 4, 2)                            \
    X(idiv, 1, 2, 1) X(ldiv, 1, 4, 2) X(fdiv, 1, 2, 1) X(ddiv, 1, 4, 2)                            \
    X(irem, 1, 2, 1) X(lrem, 1, 4, 2) X(frem, 1, 2, 1) X(drem, 1, 4, 2)                            \
    X(ineg, 1, 1, 1) X(lneg, 1, 2, 2) X(fneg, 1, 1, 1) X(dneg, 1, 2, 2)                            \
    X(ishl, 1, 2, 1) X(ishr, 1, 2, 1) X(iushr, 1, 2, 1)                                            \
    X(iand, 1, 2, 1) X(ior, 1, 2, 1) X(ixor, 1, 2, 1)                                              \
    X(lshl, 1, 3, 2) X(lshr, 1, 3, 2) X(lushr, 1, 3, 2)                                            \
    X(land, 1, 4, 2) X(lor, 1, 4, 2) X(lxor, 1, 4, 2)                                              \
    X(i2l, 1, 1, 2) X(i2f, 1, 1, 1) X(i2d, 1, 1, 2)                                                \
    X(l2i, 1, 2, 1) X(l2f, 1, 2, 1) X(l2d, 1, 2, 2)                                                \
    X(f2i, 1, 1, 1) X(f2l, 1, 1, 2) X(f2d, 1, 1, 2)                                                \
    X(d2i, 1, 2, 1) X(d2l, 1, 2, 2) X(d2f, 1, 2, 1)                                                \
    X(i2b, 1, 1, 1) X(i2c, 1, 1, 1) X(i2s, 1, 1, 1) X(iinc, 3, 0, 0)                               \
    X(lcmp, 1, 4, 1) X(fcmpl, 1, 2, 1) X(fcmpg, 1, 2, 1) X(dcmpl, 1, 4, 1) X(dcmpg, 1, 4, 1)       \
    X(ifeq, 3, 1, 0) X(ifne, 3, 1, 0) X(iflt, 3, 1, 0) X(ifge, 3, 1, 0)                            \
    X(ifgt, 3, 1, 0) X(ifle, 3, 1, 0) X(ifnull, 3, 1, 0) X(ifnonnull, 3, 1, 0)                     \
    X(if_icmpeq, 3, 2, 0) X(if_icmpne, 3, 2, 0) X(if_icmplt, 3, 2, 0) X(if_icmpge, 3, 2, 0)        \
    X(if_icmpgt, 3, 2, 0) X(if_icmple, 3, 2, 0) X(if_acmpeq, 3, 2, 0) X(if_acmpne, 3, 2, 0)        \
    X(goto, 3, 0, 0) X(goto_w, 5, 0, 0) X(jsr, 3, 0, 1) X(jsr_w, 5, 0, 1) X(ret, 2, 0, 0)          \
    X(tableswitch, VARIES, 1, 0) X(lookupswitch, VARIES, 1, 0) X(wide, VARIES, VARIES, VARIES)     \
    X(ireturn, 1, 1, 0) X(lreturn, 1, 2, 0) X(freturn, 1, 1, 0)                                    \
    X(dreturn, 1, 2, 0) X(areturn, 1, 1, 0) X(return, 1, 0, 0) X(athrow, 1, 1, 0)                  \
    X(getstatic, 3, 0, VARIES) X(putstatic, 3, VARIES, 0)                                          \
    X(getfield, 3, 1, VARIES) X(putfield, 3, VARIES, 0)                                            \
    X(invokevirtual, 3, VARIES, VARIES) X(invokespecial, 3, VARIES, VARIES)                        \
    X(invokestatic, 3, VARIES, VARIES)                                                             \
    X(invokeinterface, 5, VARIES, VARIES) X(invokedynamic, 5, VARIES, VARIES)                      \
    X(new, 3, 0, 1) X(newarray, 2, 1, 1) X(anewarray, 3, 1, 1) X(multianewarray, 4, VARIES, 1)     \
    X(arraylength, 1, 1, 1) X(checkcast, 3, 1, 1) X(instanceof, 3, 1, 1)                           \
    X(monitorenter, 1, 1, 0) X(monitorexit, 1, 1, 0)

#define AS_INFO(name, length, pops, pushes) [JVM_OPC_##name] = {#name, length, pops, pushes},
const BytecodeInfo bytecode_info[256] = {BYTECODES(AS_INFO)};

/* A switch's operands are aligned words: the default, then low, high and the offsets of a tableswitch, or
 * the count and the pairs of a lookupswitch. */
enum { TABLE_HEAD_WORDS = 3, LOOKUP_HEAD_WORDS = 2 };

static size_t switch_word_offset(uint32_t at, size_t word) {
    return align_up(at + 1, 4) + 4 * word;
}

static int32_t switch_word(Bytes code, uint32_t at, size_t word) {
    return (int32_t)read_u4(code.data + switch_word_offset(at, word));
}

static int64_t switch_case_count(Bytes code, uint32_t at) {
    if (code.data[at] == JVM_OPC_lookupswitch)
        return switch_word(code, at, 1);
    return (int64_t)switch_word(code, at, 2) - switch_word(code, at, 1) + 1;
}

static size_t switch_length(Bytes code, uint32_t at) {
    bool is_table = code.data[at] == JVM_OPC_tableswitch;
    size_t head = is_table ? TABLE_HEAD_WORDS : LOOKUP_HEAD_WORDS;
    if (switch_word_offset(at, head) > code.length)
        return 0;
    int64_t count = switch_case_count(code, at);
    if (count < (is_table ? 1 : 0))
        return 0;
    return switch_word_offset(at, head + (size_t)count * (is_table ? 1 : 2)) - at;
}

static size_t wide_length(Bytes code, uint32_t at) {
    if (at + 1 == code.length)
        return 0;
    switch (code.data[at + 1]) {
    case JVM_OPC_iload ... JVM_OPC_aload:
    case JVM_OPC_istore ... JVM_OPC_astore:
    case JVM_OPC_ret: return 4;
    case JVM_OPC_iinc: return 6;
    default: return 0;
    }
}

uint32_t bytecode_length(Bytes code, uint32_t at) {
    uint8_t opcode = code.data[at];
    size_t length = (size_t)bytecode_info[opcode].length;
    if (bytecode_info[opcode].length == VARIES)
        length = opcode == JVM_OPC_wide ? wide_length(code, at) : switch_length(code, at);
    return length <= code.length - at ? (uint32_t)length : 0;
}

bool bytecode_falls_through(Bytes code, uint32_t at) {
    switch (bytecode_opcode(code, at)) {
    case JVM_OPC_goto:
    case JVM_OPC_goto_w:
    case JVM_OPC_ret:
    case JVM_OPC_tableswitch:
    case JVM_OPC_lookupswitch:
    case JVM_OPC_ireturn ... JVM_OPC_return:
    case JVM_OPC_athrow: return false;
    default: return true;
    }
}

uint32_t bytecode_jump_count(Bytes code, uint32_t at) {
    switch (code.data[at]) {
    case JVM_OPC_ifeq ... JVM_OPC_jsr:
    case JVM_OPC_ifnull ... JVM_OPC_jsr_w: return 1;
    case JVM_OPC_tableswitch:
    case JVM_OPC_lookupswitch: return (uint32_t)switch_case_count(code, at) + 1;
    default: return 0;
    }
}

static int32_t jump_offset(Bytes code, uint32_t at, uint32_t index) {
    uint8_t opcode = code.data[at];
    if (opcode == JVM_OPC_goto_w || opcode == JVM_OPC_jsr_w)
        return (int32_t)read_u4(code.data + at + 1);
    if (opcode != JVM_OPC_tableswitch && opcode != JVM_OPC_lookupswitch)
        return (int16_t)read_u2(code.data + at + 1);
    if (index == switch_case_count(code, at))
        return switch_word(code, at, 0);
    if (opcode == JVM_OPC_tableswitch)
        return switch_word(code, at, TABLE_HEAD_WORDS + index);
    return switch_word(code, at, LOOKUP_HEAD_WORDS + 2 * index + 1);
}

int64_t bytecode_jump_target(Bytes code, uint32_t at, uint32_t index) {
    return (int64_t)at + jump_offset(code, at, index);
}

int32_t bytecode_switch_key(Bytes code, uint32_t at, uint32_t index) {
    if (code.data[at] == JVM_OPC_tableswitch)
        return switch_word(code, at, 1) + (int32_t)index;
    return switch_word(code, at, LOOKUP_HEAD_WORDS + 2 * index);
}

LocalAccess bytecode_local_access(Bytes code, uint32_t at) {
    const uint8_t *bytes = code.data + at;
    if (bytes[0] == JVM_OPC_wide)
        return (LocalAccess){bytes[1], read_u2(bytes + 2)};
    switch (bytes[0]) {
    case JVM_OPC_iload_0 ... JVM_OPC_aload_3: {
        unsigned form = bytes[0] - JVM_OPC_iload_0;
        return (LocalAccess){JVM_OPC_iload + form / 4, form % 4};
    }
    case JVM_OPC_istore_0 ... JVM_OPC_astore_3: {
        unsigned form = bytes[0] - JVM_OPC_istore_0;
        return (LocalAccess){JVM_OPC_istore + form / 4, form % 4};
    }
    default: return (LocalAccess){bytes[0], bytes[1]};
    }
}

HandlerEntry handler_entry(const CodeAttribute *code, unsigned index) {
    const uint8_t *at = code->handlers + 8 * index;
    return (HandlerEntry){read_u2(at), read_u2(at + 2), read_u2(at + 4), read_u2(at + 6)};
}
