/* The rules of the instructions (JVMS 4.10.1.9), but for those that name a field or method. */
#include "vm/classfile/attribute_kinds.h"
#include "vm/classfile/names.h"
#include "vm/support/fatal.h"
#include "vm/verify/checker.h"

#include <stdlib.h>
#include <string.h>

/* An instruction with fixed types. VERIFY_TOP marks what is absent. */
typedef struct Effect {
    uint8_t result, last_operand, first_operand;
} Effect;

#define I VERIFY_INT
#define J VERIFY_LONG
#define F VERIFY_FLOAT
#define D VERIFY_DOUBLE
#define A VERIFY_ANY_REFERENCE
#define GIVES(opcodes, result) [opcodes] = {result},
#define UNARY(name, operand, result) [JVM_OPC_##name] = {result, operand},
#define BINARY(name, first, last, result) [JVM_OPC_##name] = {result, last, first},
#define INTEGRAL(name) BINARY(i##name, I, I, I) BINARY(l##name, J, J, J)
#define ARITHMETIC(name) INTEGRAL(name) BINARY(f##name, F, F, F) BINARY(d##name, D, D, D)
#define SHIFT(name) BINARY(i##name, I, I, I) BINARY(l##name, J, I, J)

/* clang-format off */
static const Effect effects[256] = {
    GIVES(JVM_OPC_aconst_null, VERIFY_NULL)
    GIVES(JVM_OPC_iconst_m1 ... JVM_OPC_iconst_5, I)  GIVES(JVM_OPC_bipush ... JVM_OPC_sipush, I)
    GIVES(JVM_OPC_lconst_0 ... JVM_OPC_lconst_1, J)   GIVES(JVM_OPC_fconst_0 ... JVM_OPC_fconst_2, F)
    GIVES(JVM_OPC_dconst_0 ... JVM_OPC_dconst_1, D)
    ARITHMETIC(add) ARITHMETIC(sub) ARITHMETIC(mul) ARITHMETIC(div) ARITHMETIC(rem)
    INTEGRAL(and) INTEGRAL(or) INTEGRAL(xor) SHIFT(shl) SHIFT(shr) SHIFT(ushr)
    UNARY(ineg, I, I) UNARY(lneg, J, J) UNARY(fneg, F, F) UNARY(dneg, D, D)
    UNARY(i2l, I, J) UNARY(i2f, I, F) UNARY(i2d, I, D) UNARY(l2i, J, I) UNARY(l2f, J, F) UNARY(l2d, J, D)
    UNARY(f2i, F, I) UNARY(f2l, F, J) UNARY(f2d, F, D) UNARY(d2i, D, I) UNARY(d2l, D, J) UNARY(d2f, D, F)
    UNARY(i2b, I, I) UNARY(i2c, I, I) UNARY(i2s, I, I)
    BINARY(lcmp, J, J, I) BINARY(fcmpl, F, F, I) BINARY(fcmpg, F, F, I)
    BINARY(dcmpl, D, D, I) BINARY(dcmpg, D, D, I)
    UNARY(monitorenter, A, VERIFY_TOP) UNARY(monitorexit, A, VERIFY_TOP)
    [JVM_OPC_ifeq ... JVM_OPC_ifle] = {VERIFY_TOP, I},
    [JVM_OPC_if_icmpeq ... JVM_OPC_if_icmple] = {VERIFY_TOP, I, I},
    [JVM_OPC_if_acmpeq ... JVM_OPC_if_acmpne] = {VERIFY_TOP, A, A},
    [JVM_OPC_ifnull ... JVM_OPC_ifnonnull] = {VERIFY_TOP, A},
    [JVM_OPC_tableswitch ... JVM_OPC_lookupswitch] = {VERIFY_TOP, I},
};
/* clang-format on */

/* In the order of the loads, stores and returns, and then of the further array instructions. */
static const VerifyType operand_types[] = {I, J, F, D, A, I, I, I};
static const char *const element_letters[] = {"I", "J", "F", "D", "L[", "BZ", "C", "S"};

#undef I
#undef J
#undef F
#undef D
#undef A

static VerifyType object_type(void) {
    return type_named(SYMBOL("java/lang/Object"));
}

static void apply_effect(Checker *checker, Effect effect) {
    if (effect.last_operand)
        pop(checker, effect.last_operand);
    if (effect.first_operand)
        pop(checker, effect.first_operand);
    if (effect.result)
        push(checker, effect.result);
}

static void fail_operand_of_instruction(Checker *checker, VerifyType type) {
    char message[64];
    snprintf(message, sizeof message, "Bad type on operand stack in %s",
             bytecode_info[*current_instruction(checker)].name);
    fail_operand(checker, type, VERIFY_TOP, message);
}

static VerifyType constant_type(Checker *checker, unsigned index) {
    switch (pool_tag(checker->file, index)) {
    case JVM_CONSTANT_Integer: return VERIFY_INT;
    case JVM_CONSTANT_Float: return VERIFY_FLOAT;
    case JVM_CONSTANT_Long: return VERIFY_LONG;
    case JVM_CONSTANT_Double: return VERIFY_DOUBLE;
    case JVM_CONSTANT_String: return type_named(SYMBOL("java/lang/String"));
    case JVM_CONSTANT_Class: return type_named(SYMBOL("java/lang/Class"));
    case JVM_CONSTANT_MethodHandle: return type_named(SYMBOL("java/lang/invoke/MethodHandle"));
    case JVM_CONSTANT_MethodType: return type_named(SYMBOL("java/lang/invoke/MethodType"));
    default: return signature_of(checker, pool_member(checker->file, index).descriptor)->result;
    }
}

static void check_constant(Checker *checker, unsigned index, bool is_wide) {
    const uint32_t wide_tags = 1 << JVM_CONSTANT_Long | 1 << JVM_CONSTANT_Double;
    const uint32_t narrow_tags = 1 << JVM_CONSTANT_Integer | 1 << JVM_CONSTANT_Float |
                                 1 << JVM_CONSTANT_String | 1 << JVM_CONSTANT_Class |
                                 1 << JVM_CONSTANT_MethodHandle | 1 << JVM_CONSTANT_MethodType;
    if (!check_pool_entry(checker, index, 1 << JVM_CONSTANT_Dynamic | (is_wide ? wide_tags : narrow_tags)))
        return;
    VerifyType type = constant_type(checker, index);
    if (type_is_wide(type) != is_wide)
        check_pool_entry(checker, index, 0); /* No tag fits a dynamic constant of the wrong size. */
    push(checker, type);
}

static void check_local_use(Checker *checker) {
    LocalAccess access = bytecode_local_access(checker->method.code.bytecode, checker->method.at);
    if (access.opcode == JVM_OPC_iinc) {
        load_local(checker, access.local, VERIFY_INT);
    } else if (access.opcode <= JVM_OPC_aload) {
        push(checker, load_local(checker, access.local, operand_types[access.opcode - JVM_OPC_iload]));
    } else {
        store_local(checker, access.local, pop(checker, operand_types[access.opcode - JVM_OPC_istore]));
    }
}

/* `letters` are those with which the element's descriptor may start; NULL allows any. */
static VerifyType pop_array(Checker *checker, const char *letters) {
    VerifyType array = pop(checker, VERIFY_ANY_REFERENCE);
    if (array == VERIFY_NULL ||
        (type_is_array(array) && (!letters || strchr(letters, type_symbol(array)->text[1]))))
        return array;
    fail_operand_of_instruction(checker, array);
    return VERIFY_NULL;
}

static void check_array_load(Checker *checker, unsigned form) {
    pop(checker, VERIFY_INT);
    VerifyType array = pop_array(checker, element_letters[form]);
    if (operand_types[form] != VERIFY_ANY_REFERENCE)
        push(checker, operand_types[form]);
    else
        push(checker,
             array == VERIFY_NULL ? VERIFY_NULL : type_of_descriptor(checker, type_symbol(array)->text + 1));
}

static void check_array_store(Checker *checker, unsigned form) {
    pop(checker, operand_types[form] == VERIFY_ANY_REFERENCE ? object_type() : operand_types[form]);
    pop(checker, VERIFY_INT);
    pop_array(checker, element_letters[form]);
}

/* Pops one narrow value, or two slots' worth of whole values, into `slots` in stack order. */
static void pop_whole_values(Checker *checker, VerifyType *slots, unsigned count) {
    if (count == 1) {
        slots[0] = pop_slot(checker, VERIFY_ANY_NARROW);
    } else if (count == 2) {
        slots[1] = pop_slot(checker, VERIFY_TOP);
        bool is_wide = type_is_wide_end(slots[1]);
        if (!is_wide && !type_is_assignable(checker, slots[1], VERIFY_ANY_NARROW))
            fail_operand_of_instruction(checker, slots[1]);
        slots[0] = pop_slot(checker, is_wide ? VERIFY_ANY_WIDE : VERIFY_ANY_NARROW);
    }
}

static void push_slots(Checker *checker, const VerifyType *slots, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        push_slot(checker, slots[i]);
}

/* Puts the top `top_count` slots under the next `under_count`, and with `copies`, on top again. */
static void check_shuffle(Checker *checker, unsigned top_count, unsigned under_count, bool copies) {
    VerifyType top[2], under[2];
    pop_whole_values(checker, top, top_count);
    pop_whole_values(checker, under, under_count);
    push_slots(checker, top, top_count);
    push_slots(checker, under, under_count);
    push_slots(checker, top, copies ? top_count : 0);
}

static void check_switch_layout(Checker *checker) {
    Bytes code = checker->method.code.bytecode;
    uint32_t at = checker->method.at;
    for (uint32_t pad = at + 1; pad % 4 != 0 && checker->file->major_version < JAVA_7; pad++)
        if (code.data[pad] != 0)
            fail_unsound(checker, "Nonzero padding byte in lookupswitch or tableswitch");
    uint32_t case_count = bytecode_jump_count(code, at) - 1;
    for (uint32_t i = 1; i < case_count; i++)
        if (bytecode_switch_key(code, at, i - 1) >= bytecode_switch_key(code, at, i))
            fail_unsound(checker, "Bad lookupswitch instruction");
}

/* A switch's default comes first. */
static void check_jumps(Checker *checker) {
    const MethodCheck *method = &checker->method;
    uint32_t count = bytecode_jump_count(method->code.bytecode, method->at);
    for (uint32_t i = 0; i < count && !has_failed(checker); i++) {
        int64_t target = bytecode_jump_target(method->code.bytecode, method->at, (i + count - 1) % count);
        MapFrame *frame = frame_at(method, target);
        int64_t distance = target - method->at;
        if (llabs(distance) > UINT16_MAX) {
            fail_unsound(checker, "Illegal target of jump or branch (bci %u + offset %d)", method->at,
                         (int)distance);
        } else if (!frame) {
            explain(checker, "Expected a stackmap frame at offset %d.", (int)target);
            fail_unsound(checker, "Expecting a stackmap frame at branch target %d", (int)target);
        } else if (!frame_matches(checker, frame)) {
            fail_unsound(checker, "Inconsistent stackmap frames at branch target %d", (int)target);
        }
    }
}

static void check_value_return(Checker *checker, VerifyType operand) {
    VerifyType type = pop(checker, operand), result = checker->method.signature->result;
    if (result == VERIFY_TOP)
        fail_operand(checker, type, result, "Method does not expect a return value");
    else if (!type_is_assignable(checker, type, result))
        fail_operand(checker, type, result, "Bad return type");
}

static void check_void_return(Checker *checker) {
    const MethodCheck *method = &checker->method;
    if (method->signature->result != VERIFY_TOP)
        fail_unsound(checker, "Method expects a return value");
    else if (method->state.this_is_uninitialized && method->info->name == SYMBOL("<init>"))
        fail_unsound(checker, "Constructor must call super() or this() before return");
}

static VerifyType class_operand(Checker *checker) {
    return pool_class_type(checker, read_u2(current_instruction(checker) + 1));
}

static size_t dimensions_of(VerifyType type) {
    return strspn(type_symbol(type)->text, "[");
}

static void check_new(Checker *checker) {
    if (type_is_array(class_operand(checker)))
        fail_unsound(checker, "Illegal new instruction");
    push_new_object(checker);
}

static void check_newarray(Checker *checker, uint8_t element) {
    static const char *const names[] = {"[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};
    if (element < JVM_T_BOOLEAN || element > JVM_T_LONG) {
        fail_unsound(checker, "Illegal newarray instruction");
        return;
    }
    pop(checker, VERIFY_INT);
    push(checker, type_named(symbol_of(names[element - JVM_T_BOOLEAN])));
}

static void check_anewarray(Checker *checker) {
    VerifyType element = class_operand(checker);
    pop(checker, VERIFY_INT);
    if (dimensions_of(element) >= MAX_ARRAY_DIMENSIONS)
        fail_unsound(checker, "Illegal anewarray instruction, array has more than 255 dimensions");
    char *name = format_text(type_is_array(element) ? "[%s" : "[L%s;", type_symbol(element)->text);
    push(checker, type_of_name(checker, name, strlen(name)));
    free(name);
}

static void check_multianewarray(Checker *checker, unsigned dimensions) {
    VerifyType array = class_operand(checker);
    if (!type_is_array(array))
        fail_unsound(checker, "Illegal constant pool index in multianewarray instruction");
    if (dimensions == 0 || dimensions > dimensions_of(array))
        fail_unsound(checker, "Illegal dimension in multianewarray instruction: %u", dimensions);
    for (unsigned i = 0; i < dimensions; i++)
        pop(checker, VERIFY_INT);
    push(checker, array);
}

static void check_type_test(Checker *checker, uint8_t opcode) {
    VerifyType tested = class_operand(checker);
    pop(checker, object_type());
    push(checker, opcode == JVM_OPC_checkcast ? tested : VERIFY_INT);
}

void check_instruction(Checker *checker) {
    const uint8_t *bytes = current_instruction(checker);
    uint8_t opcode = bytecode_opcode(checker->method.code.bytecode, checker->method.at);
    VerifyType dropped[2];
    switch (opcode) {
    case JVM_OPC_ldc: return check_constant(checker, bytes[1], false);
    case JVM_OPC_ldc_w:
    case JVM_OPC_ldc2_w: return check_constant(checker, read_u2(bytes + 1), opcode == JVM_OPC_ldc2_w);
    case JVM_OPC_iload ... JVM_OPC_aload_3:
    case JVM_OPC_istore ... JVM_OPC_astore_3:
    case JVM_OPC_iinc: return check_local_use(checker);
    case JVM_OPC_iaload ... JVM_OPC_saload: return check_array_load(checker, opcode - JVM_OPC_iaload);
    case JVM_OPC_iastore ... JVM_OPC_sastore: return check_array_store(checker, opcode - JVM_OPC_iastore);
    case JVM_OPC_pop:
    case JVM_OPC_pop2: return pop_whole_values(checker, dropped, 1 + opcode - JVM_OPC_pop);
    case JVM_OPC_dup ... JVM_OPC_dup_x2: return check_shuffle(checker, 1, opcode - JVM_OPC_dup, true);
    case JVM_OPC_dup2 ... JVM_OPC_dup2_x2: return check_shuffle(checker, 2, opcode - JVM_OPC_dup2, true);
    case JVM_OPC_swap: return check_shuffle(checker, 1, 1, false);
    case JVM_OPC_tableswitch:
    case JVM_OPC_lookupswitch: check_switch_layout(checker); __attribute__((fallthrough));
    case JVM_OPC_ifeq ... JVM_OPC_goto:
    case JVM_OPC_ifnull ... JVM_OPC_goto_w:
        apply_effect(checker, effects[opcode]);
        return check_jumps(checker);
    case JVM_OPC_jsr:
    case JVM_OPC_jsr_w:
    case JVM_OPC_ret:
        fail_unsound(checker, bytes[0] == JVM_OPC_wide ? "Bad wide instruction" : "Bad instruction: %x",
                     opcode);
        return;
    case JVM_OPC_ireturn ... JVM_OPC_areturn:
        return check_value_return(checker, operand_types[opcode - JVM_OPC_ireturn]);
    case JVM_OPC_return: return check_void_return(checker);
    case JVM_OPC_getstatic ... JVM_OPC_putfield: return check_field_use(checker, opcode);
    case JVM_OPC_invokevirtual ... JVM_OPC_invokedynamic: return check_call(checker, opcode);
    case JVM_OPC_new: return check_new(checker);
    case JVM_OPC_newarray: return check_newarray(checker, bytes[1]);
    case JVM_OPC_anewarray: return check_anewarray(checker);
    case JVM_OPC_multianewarray: return check_multianewarray(checker, bytes[3]);
    case JVM_OPC_arraylength: pop_array(checker, NULL); return push(checker, VERIFY_INT);
    case JVM_OPC_athrow: pop(checker, type_named(SYMBOL("java/lang/Throwable"))); return;
    case JVM_OPC_checkcast:
    case JVM_OPC_instanceof: return check_type_test(checker, opcode);
    default: return apply_effect(checker, effects[opcode]);
    }
}
