/* What each bytecode becomes, and the loop over blocks. */
#include "vm/classfile/constant_pool.h"
#include "vm/classfile/descriptor.h"
#include "vm/interp/debugging.h"
#include "vm/interp/translate/translator.h"
#include "vm/support/containers.h"

#include <string.h>

/* In the order in which families of opcodes list them. */
static const JavaType family_types[] = {TYPE_INT,       TYPE_LONG, TYPE_FLOAT, TYPE_DOUBLE,
                                        TYPE_REFERENCE, TYPE_BYTE, TYPE_CHAR,  TYPE_SHORT};

/* The bytecodes that are one operation, whose roles say all there is to say. */
#define PLAIN_BYTECODES(X)                                                                              \
    X(iadd, IADD) X(isub, ISUB) X(imul, IMUL) X(idiv, IDIV) X(irem, IREM) X(ineg, INEG)                 \
    X(ladd, LADD) X(lsub, LSUB) X(lmul, LMUL) X(ldiv, LDIV) X(lrem, LREM) X(lneg, LNEG)                 \
    X(fadd, FADD) X(fsub, FSUB) X(fmul, FMUL) X(fdiv, FDIV) X(frem, FREM) X(fneg, FNEG)                 \
    X(dadd, DADD) X(dsub, DSUB) X(dmul, DMUL) X(ddiv, DDIV) X(drem, DREM) X(dneg, DNEG)                 \
    X(iand, IAND) X(ior, IOR) X(ixor, IXOR) X(ishl, ISHL) X(ishr, ISHR) X(iushr, IUSHR)                 \
    X(land, LAND) X(lor, LOR) X(lxor, LXOR) X(lshl, LSHL) X(lshr, LSHR) X(lushr, LUSHR)                 \
    X(i2l, I2L) X(i2f, I2F) X(i2d, I2D) X(l2i, L2I) X(l2f, L2F) X(l2d, L2D)                             \
    X(f2i, F2I) X(f2l, F2L) X(f2d, F2D) X(d2i, D2I) X(d2l, D2L) X(d2f, D2F)                             \
    X(i2b, I2B) X(i2c, I2C) X(i2s, I2S)                                                                 \
    X(lcmp, LCMP) X(fcmpl, FCMPL) X(fcmpg, FCMPG) X(dcmpl, DCMPL) X(dcmpg, DCMPG)                       \
    X(arraylength, ARRAY_LENGTH) X(athrow, THROW) X(monitorenter, MONITOR_ENTER)                        \
    X(monitorexit, MONITOR_EXIT)

#define AS_ROW(bytecode, operation) [JVM_OPC_##bytecode] = OP_##operation,
static const Operation plain_operations[JVM_OPC_MAX + 1] = {PLAIN_BYTECODES(AS_ROW)};

static const uint8_t *operand_bytes(const Translator *translator) {
    return translator->source.bytecode.data + translator->bytecode_index + 1;
}

/* Emits an operation that takes its operands from the stack, in the order b, c, a, and pushes its result. */
static Instruction *emit(Translator *translator, Operation op, JavaType type, int32_t x) {
    static const size_t stack_order[] = {1, 2, 0};
    const char *roles = operation_info[op].roles;
    bool has_result = instruction_has_result(&(Instruction){.op = op, .type = type});
    JavaType types[3];
    uint32_t count = 0;
    for (size_t i = 0; i < (has_result ? 2 : 3); i++)
        if ((types[count] = role_type(roles[stack_order[i]], type)) != TYPE_VOID)
            count++;
    uint16_t popped[3], operands[3] = {0};
    stack_pop_operands(translator, count, types, popped);
    for (size_t i = 0, next = 0; next < count; i++)
        if (roles[stack_order[i]] != '-')
            operands[stack_order[i]] = popped[next++];

    JavaType result_type = has_result ? role_type(roles[0], type) : TYPE_VOID;
    Instruction *instruction = draft_add(translator, op, type == TYPE_VOID ? result_type : type);
    instruction->a = operands[0];
    instruction->b = operands[1];
    instruction->c = operands[2];
    instruction->x = x;
    if (has_result)
        stack_push_result(translator, result_type);
    return instruction;
}

static Instruction *emit_with_list(Translator *translator, Operation op, JavaType result_type, uint32_t count,
                                   const JavaType *types) {
    bool is_dispatched = op == OP_INVOKE_VIRTUAL || op == OP_INVOKE_INTERFACE;
    uint32_t cache =
        draft_add_record(translator, list_record_size(count), translator->with_profile && is_dispatched);
    ListRecord *list = draft_record(translator, cache);
    list->count = (uint16_t)count;
    memcpy(list_record_types(list), types, count);
    stack_pop_operands(translator, count, types, list->registers);
    Instruction *instruction = draft_add(translator, op, result_type);
    instruction->b = list->registers[0];
    instruction->c = list->registers[1];
    instruction->x = read_u2(operand_bytes(translator));
    instruction->cache = cache;
    stack_push_result(translator, result_type);
    return instruction;
}

/* The instruction's pool index, or 0 if that is not an entry with one of the two tags. */
static uint16_t pool_operand(Translator *translator, uint8_t tag, uint8_t other_tag) {
    uint16_t index = read_u2(operand_bytes(translator));
    uint8_t found = pool_tag(translator->file, index);
    if (found == tag || found == other_tag)
        return index;
    translator_fail(translator, "Illegal type in constant pool");
    return 0;
}

static uint16_t class_operand(Translator *translator) {
    return pool_operand(translator, JVM_CONSTANT_Class, JVM_CONSTANT_Class);
}

static JavaType pool_member_type(const Translator *translator, uint16_t index) {
    return type_of_letter(pool_member(translator->file, index).descriptor->text[0]);
}

static void translate_ldc(Translator *translator, uint16_t index) {
    const ClassFile *file = translator->file;
    switch (pool_tag(file, index)) {
    case JVM_CONSTANT_Integer: stack_push_constant(translator, TYPE_INT, pool_number(file, index)); break;
    case JVM_CONSTANT_Long: stack_push_constant(translator, TYPE_LONG, pool_number(file, index)); break;
    case JVM_CONSTANT_Float: stack_push_constant(translator, TYPE_FLOAT, pool_number(file, index)); break;
    case JVM_CONSTANT_Double: stack_push_constant(translator, TYPE_DOUBLE, pool_number(file, index)); break;
    case JVM_CONSTANT_String:
    case JVM_CONSTANT_Class:
    case JVM_CONSTANT_MethodType:
    case JVM_CONSTANT_MethodHandle: emit(translator, OP_LOAD_CONSTANT, TYPE_REFERENCE, index); break;
    case JVM_CONSTANT_Dynamic:
        emit(translator, OP_LOAD_CONSTANT, type_widened(pool_member_type(translator, index)), index);
        break;
    default: translator_fail(translator, "Illegal type in constant pool");
    }
}

static void translate_field(Translator *translator, Operation op) {
    uint16_t index = pool_operand(translator, JVM_CONSTANT_Fieldref, JVM_CONSTANT_Fieldref);
    if (index)
        emit(translator, op, pool_member_type(translator, index), index);
}

static void translate_call(Translator *translator, Operation op) {
    uint16_t index = op == OP_INVOKE_DYNAMIC
                         ? pool_operand(translator, JVM_CONSTANT_InvokeDynamic, JVM_CONSTANT_InvokeDynamic)
                         : pool_operand(translator, JVM_CONSTANT_Methodref, JVM_CONSTANT_InterfaceMethodref);
    if (!index)
        return;
    const Symbol *descriptor = pool_member(translator->file, index).descriptor;
    JavaType types[MAX_PARAMETERS + 1];
    uint32_t count = 0;
    if (op != OP_INVOKE_STATIC && op != OP_INVOKE_DYNAMIC)
        types[count++] = TYPE_REFERENCE;
    count += (uint32_t)descriptor_parameters(descriptor, types + count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_widened(types[i]);
    emit_with_list(translator, op, type_of_letter(*descriptor_result(descriptor)), count, types);
}

static void translate_primitive_array(Translator *translator) {
    static const JavaType types[] = {
        [JVM_T_BOOLEAN] = TYPE_BOOLEAN, [JVM_T_CHAR] = TYPE_CHAR, [JVM_T_FLOAT] = TYPE_FLOAT,
        [JVM_T_DOUBLE] = TYPE_DOUBLE,   [JVM_T_BYTE] = TYPE_BYTE, [JVM_T_SHORT] = TYPE_SHORT,
        [JVM_T_INT] = TYPE_INT,         [JVM_T_LONG] = TYPE_LONG,
    };
    uint8_t code = *operand_bytes(translator);
    if (code < JVM_T_BOOLEAN || code > JVM_T_LONG)
        translator_fail(translator, "Illegal primitive array type");
    else
        emit(translator, OP_NEW_ARRAY, types[code], 0);
}

static void translate_multi_array(Translator *translator) {
    uint16_t index = class_operand(translator);
    uint8_t dimensions = operand_bytes(translator)[2];
    if (!index || !dimensions || dimensions > strspn(pool_text(translator->file, index)->text, "[")) {
        translator_fail(translator, "Illegal dimension in multianewarray");
        return;
    }
    JavaType types[UINT8_MAX];
    memset(types, TYPE_INT, dimensions);
    emit_with_list(translator, OP_NEW_MULTI_ARRAY, TYPE_REFERENCE, dimensions, types);
}

static void translate_array_store(Translator *translator, JavaType type) {
    Instruction *store = emit(translator, OP_ARRAY_STORE, type, 0);
    if (type == TYPE_REFERENCE && translator->with_profile)
        store->cache = draft_add_record(translator, 0, true);
}

/* The object stays on the stack through a CHECK_CAST, in the register that it was checked in. */
static void translate_type_check(Translator *translator, Operation op) {
    Instruction *check = emit(translator, op, TYPE_VOID, class_operand(translator));
    check->cache = draft_add_record(translator, sizeof(ClassRecord), translator->with_profile);
    if (op == OP_CHECK_CAST)
        stack_push_register(translator, TYPE_REFERENCE, check->b);
}

static void translate_addition(Translator *translator, uint8_t opcode) {
    int32_t constant;
    if (stack_pop_int_constant(translator, &constant))
        emit(translator, OP_IADD_CONST, TYPE_INT, opcode == JVM_OPC_iadd ? constant : -constant);
    else
        emit(translator, plain_operations[opcode], TYPE_VOID, 0);
}

static void translate_increment(Translator *translator, uint16_t local) {
    const uint8_t *bytes = operand_bytes(translator);
    uint16_t number = register_of_local(translator, local);
    stack_vacate(translator, number);
    Instruction *add = draft_add(translator, OP_IADD_CONST, TYPE_INT);
    add->a = add->b = number;
    add->x = bytes[-1] == JVM_OPC_wide ? (int16_t)read_u2(bytes + 3) : (int8_t)bytes[1];
}

/* The number of the block that a jump from here reaches. The stack has been settled. */
static uint32_t jump_to(Translator *translator, Context *context, uint32_t bytecode_index) {
    Block *target = block_reach(translator, context, bytecode_index, translator->depth);
    if (bytecode_index <= translator->bytecode_index || context != target->context ||
        context != translator->block->context)
        translator->block->needs_handlers = true; /* It may go backwards, and poll. */
    return target->number;
}

static uint32_t jump_target(const Translator *translator, uint32_t index) {
    return (uint32_t)bytecode_jump_target(translator->source.bytecode, translator->bytecode_index, index);
}

static void emit_goto(Translator *translator, Context *context, uint32_t bytecode_index) {
    stack_settle(translator, 0);
    uint32_t target = jump_to(translator, context, bytecode_index);
    draft_add(translator, OP_GOTO, TYPE_VOID)->x = (int32_t)target;
}

static void translate_branch(Translator *translator, Operation op) {
    int32_t constant;
    if (op >= OP_IF_EQ && op <= OP_IF_LE && stack_pop_int_constant(translator, &constant)) {
        if (constant == 0)
            op += OP_IF_EQZ - OP_IF_EQ;
        else
            stack_push_constant(translator, TYPE_INT, int_value(constant));
    }
    stack_settle(translator, operation_info[op].roles[2] == '-' ? 1 : 2);
    Instruction *branch = emit(translator, op, TYPE_VOID, 0);
    branch->x = (int32_t)jump_to(translator, translator->block->context, jump_target(translator, 0));
    if (translator->with_profile)
        branch->cache = draft_add_record(translator, sizeof(BranchRecord), false);
}

static void translate_switch(Translator *translator) {
    Bytes code = translator->source.bytecode;
    uint32_t count = bytecode_jump_count(code, translator->bytecode_index) - 1;
    uint32_t cache = draft_add_record(translator, switch_record_size(count, translator->with_profile), false);
    stack_settle(translator, 1);
    emit(translator, OP_SWITCH, TYPE_VOID, 0)->cache = cache;
    SwitchRecord *table = draft_record(translator, cache);
    table->count = count;
    for (uint32_t i = 0; i < count; i++) {
        table->keys[i] = bytecode_switch_key(code, translator->bytecode_index, i);
        if (i > 0 && table->keys[i] <= table->keys[i - 1])
            translator_fail(translator, "Unsorted lookup switch");
    }
    for (uint32_t i = 0; i <= count; i++)
        switch_record_targets(table)[i] =
            jump_to(translator, translator->block->context, jump_target(translator, i));
}

static void translate_jsr(Translator *translator, uint32_t next) {
    uint32_t entry = jump_target(translator, 0);
    stack_push_constant(translator, RETURN_ADDRESS, VOID_VALUE);
    emit_goto(translator, context_new(translator, translator->block->context, entry, next), entry);
}

/* A ret may leave several subroutines at once, by using an outer one's return address. */
static void translate_ret(Translator *translator, uint16_t local) {
    Context *context = translator->block->context;
    while (context->caller && context->return_local != local)
        context = context->caller;
    if (context->caller)
        emit_goto(translator, context->caller, context->return_index);
    else
        translator_fail(translator, "Register does not contain return address");
}

static bool is_object_constructor(const Translator *translator) {
    return !translator->file->super_name && translator->method->info->name == SYMBOL("<init>");
}

static void translate_return(Translator *translator, JavaType type) {
    JavaType declared = translator->method->result_type;
    if (type != type_widened(declared))
        translator_fail(translator, "Wrong return type in function");
    uint16_t result = 0;
    stack_pop_operands(translator, type != TYPE_VOID, &type, &result);
    if (is_object_constructor(translator))
        draft_add(translator, OP_REGISTER_FINALIZER, TYPE_VOID)->b = 0;
    if (translator->unlock_block) {
        Block *block = translator->block;
        bool needs_handlers = block->needs_handlers;
        block->guarded_length = (uint32_t)arrlen(translator->draft) - block->first;
        draft_add(translator, OP_MONITOR_EXIT, TYPE_VOID)->b = translator->lock_register;
        block->needs_handlers = needs_handlers;
    }
    draft_add(translator, OP_RETURN, declared)->b = result;
}

static void translate_local_access(Translator *translator) {
    LocalAccess access = bytecode_local_access(translator->source.bytecode, translator->bytecode_index);
    switch (access.opcode) {
    case JVM_OPC_iload ... JVM_OPC_aload:
        stack_push_register(translator, family_types[access.opcode - JVM_OPC_iload],
                            register_of_local(translator, access.local));
        break;
    case JVM_OPC_istore ... JVM_OPC_astore:
        stack_pop_into_local(translator, family_types[access.opcode - JVM_OPC_istore], access.local);
        break;
    case JVM_OPC_iinc: translate_increment(translator, access.local); break;
    default: translate_ret(translator, access.local);
    }
}

static void translate_literal(Translator *translator, uint8_t opcode) {
    const uint8_t *bytes = operand_bytes(translator);
    switch (opcode) {
    case JVM_OPC_aconst_null: stack_push_constant(translator, TYPE_REFERENCE, VOID_VALUE); break;
    case JVM_OPC_iconst_m1 ... JVM_OPC_iconst_5:
        stack_push_constant(translator, TYPE_INT, int_value(opcode - JVM_OPC_iconst_0));
        break;
    case JVM_OPC_lconst_0 ... JVM_OPC_lconst_1:
        stack_push_constant(translator, TYPE_LONG, long_value(opcode - JVM_OPC_lconst_0));
        break;
    case JVM_OPC_fconst_0 ... JVM_OPC_fconst_2:
        stack_push_constant(translator, TYPE_FLOAT, float_value((float)(opcode - JVM_OPC_fconst_0)));
        break;
    case JVM_OPC_dconst_0 ... JVM_OPC_dconst_1:
        stack_push_constant(translator, TYPE_DOUBLE, double_value(opcode - JVM_OPC_dconst_0));
        break;
    case JVM_OPC_bipush: stack_push_constant(translator, TYPE_INT, int_value((int8_t)*bytes)); break;
    case JVM_OPC_sipush: stack_push_constant(translator, TYPE_INT, int_value((int16_t)read_u2(bytes))); break;
    case JVM_OPC_ldc: translate_ldc(translator, *bytes); break;
    default: translate_ldc(translator, read_u2(bytes));
    }
}

static void translate_bytecode(Translator *translator, uint8_t opcode, uint32_t next) {
    switch (opcode) {
    case JVM_OPC_nop: break;
    case JVM_OPC_aconst_null ... JVM_OPC_ldc2_w: translate_literal(translator, opcode); break;
    case JVM_OPC_iload ... JVM_OPC_aload_3:
    case JVM_OPC_istore ... JVM_OPC_astore_3:
    case JVM_OPC_iinc:
    case JVM_OPC_ret:
    case JVM_OPC_wide: translate_local_access(translator); break;
    case JVM_OPC_pop ... JVM_OPC_swap: stack_shuffle(translator, opcode); break;
    case JVM_OPC_iadd:
    case JVM_OPC_isub: translate_addition(translator, opcode); break;

    case JVM_OPC_ifeq ... JVM_OPC_ifle:
        translate_branch(translator, OP_IF_EQZ + opcode - JVM_OPC_ifeq);
        break;
    case JVM_OPC_if_icmpeq ... JVM_OPC_if_icmple:
        translate_branch(translator, OP_IF_EQ + opcode - JVM_OPC_if_icmpeq);
        break;
    case JVM_OPC_if_acmpeq: translate_branch(translator, OP_IF_SAME); break;
    case JVM_OPC_if_acmpne: translate_branch(translator, OP_IF_NOT_SAME); break;
    case JVM_OPC_ifnull: translate_branch(translator, OP_IF_NULL); break;
    case JVM_OPC_ifnonnull: translate_branch(translator, OP_IF_NOT_NULL); break;
    case JVM_OPC_goto:
    case JVM_OPC_goto_w: emit_goto(translator, translator->block->context, jump_target(translator, 0)); break;
    case JVM_OPC_jsr:
    case JVM_OPC_jsr_w: translate_jsr(translator, next); break;
    case JVM_OPC_tableswitch:
    case JVM_OPC_lookupswitch: translate_switch(translator); break;
    case JVM_OPC_ireturn ... JVM_OPC_areturn:
        translate_return(translator, family_types[opcode - JVM_OPC_ireturn]);
        break;
    case JVM_OPC_return: translate_return(translator, TYPE_VOID); break;

    case JVM_OPC_getstatic: translate_field(translator, OP_GET_STATIC); break;
    case JVM_OPC_putstatic: translate_field(translator, OP_PUT_STATIC); break;
    case JVM_OPC_getfield: translate_field(translator, OP_GET_FIELD); break;
    case JVM_OPC_putfield: translate_field(translator, OP_PUT_FIELD); break;
    case JVM_OPC_invokevirtual: translate_call(translator, OP_INVOKE_VIRTUAL); break;
    case JVM_OPC_invokespecial: translate_call(translator, OP_INVOKE_SPECIAL); break;
    case JVM_OPC_invokestatic: translate_call(translator, OP_INVOKE_STATIC); break;
    case JVM_OPC_invokeinterface: translate_call(translator, OP_INVOKE_INTERFACE); break;
    case JVM_OPC_invokedynamic: translate_call(translator, OP_INVOKE_DYNAMIC); break;

    case JVM_OPC_new: emit(translator, OP_NEW, TYPE_REFERENCE, class_operand(translator)); break;
    case JVM_OPC_newarray: translate_primitive_array(translator); break;
    case JVM_OPC_anewarray: emit(translator, OP_NEW_ARRAY, TYPE_REFERENCE, class_operand(translator)); break;
    case JVM_OPC_multianewarray: translate_multi_array(translator); break;
    case JVM_OPC_checkcast: translate_type_check(translator, OP_CHECK_CAST); break;
    case JVM_OPC_instanceof: translate_type_check(translator, OP_INSTANCE_OF); break;
    case JVM_OPC_iaload ... JVM_OPC_saload:
        emit(translator, OP_ARRAY_LOAD, family_types[opcode - JVM_OPC_iaload], 0);
        break;
    case JVM_OPC_iastore ... JVM_OPC_sastore:
        translate_array_store(translator, family_types[opcode - JVM_OPC_iastore]);
        break;
    default: emit(translator, plain_operations[opcode], TYPE_VOID, 0);
    }
}

static bool block_has_stopped(const Translator *translator) {
    return arrlenu(translator->draft) > translator->block->first &&
           operation_info[arrlast(translator->draft).instruction.op].effects & OP_STOPS;
}

static void map_operands(const Translator *translator) {
    arrfree(translator->slot_map->operands);
    for (uint32_t i = 0; i + translator->last_pushed_result < translator->depth; i++)
        arrput(translator->slot_map->operands, translator->stack[i]);
}

static void translate_body(Translator *translator) {
    Bytes code = translator->source.bytecode;
    while (!translator->error.reason) {
        uint32_t at = translator->bytecode_index, next = at + bytecode_length(code, at);
        if (translator->marks[at] & HAS_MARKER)
            draft_add(translator, OP_MARKER, TYPE_VOID)->x = MARKER_STOP;
        translate_bytecode(translator, code.data[at], next);
        if (UNLIKELY(translator->slot_map) && translator->slot_map->bytecode_index == at)
            map_operands(translator);
        if (block_has_stopped(translator))
            break;
        if (translator->marks[next] & STARTS_BLOCK) {
            emit_goto(translator, translator->block->context, next);
            break;
        }
        translator->bytecode_index = next;
    }
    if (translator->block->needs_handlers)
        for (unsigned i = 0; i < translator->source.handler_count; i++)
            block_catcher(translator, translator->block, handler_entry(&translator->source, i));
}

/* The lock has a register of its own, because the bytecode may overwrite `this`. */
static void translate_prologue(Translator *translator) {
    Context *context = translator->block->context;
    if (translator->method->info->access & JVM_ACC_SYNCHRONIZED &&
        translator->method->info->name != SYMBOL("<clinit>")) {
        translator->lock_register = register_new(translator);
        translator->unlock_block = block_new(translator, BLOCK_UNLOCK, context, 0);
        Operation op = method_is_static(translator->method) ? OP_OWN_MIRROR : OP_MOVE;
        draft_add(translator, op, TYPE_REFERENCE)->a = translator->lock_register;
        draft_add(translator, OP_MONITOR_ENTER, TYPE_VOID)->b = translator->lock_register;
    }
    if (is_debuggable)
        draft_add(translator, OP_MARKER, TYPE_VOID)->x = MARKER_ENTRY;
    emit_goto(translator, context, 0);
}

static void translate_block(Translator *translator, Block *block) {
    translator->block = block;
    translator->bytecode_index = block->bytecode_index;
    block->first = (uint32_t)arrlen(translator->draft);
    block->guarded_length = UINT32_MAX;
    stack_enter_block(translator, block);
    switch (block->kind) {
    case BLOCK_PROLOGUE: translate_prologue(translator); break;
    case BLOCK_BODY: translate_body(translator); break;
    case BLOCK_EARLY_CATCH:
    case BLOCK_LATE_CATCH:
        emit(translator, OP_CATCH, TYPE_REFERENCE, 0);
        emit_goto(translator, block->context, block->bytecode_index);
        break;
    case BLOCK_UNLOCK:
        emit(translator, OP_CATCH, TYPE_REFERENCE, 0);
        draft_add(translator, OP_MONITOR_EXIT, TYPE_VOID)->b = translator->lock_register;
        emit(translator, OP_THROW, TYPE_VOID, 0);
        break;
    }
    block->length = (uint32_t)arrlen(translator->draft) - block->first;
    block->needs_handlers &= block->kind == BLOCK_BODY;
}

static Translator translate_to_draft(Method *method, bool with_profile, SlotMap *slot_map) {
    const ClassFile *file = method->info->file;
    Translator translator = {
        .method = method,
        .file = file,
        .source = code_attribute(method->info),
        .with_profile = with_profile,
        .slot_map = slot_map,
    };
    arrsetcap(translator.draft, translator.source.bytecode.length / 2 + 8);
    arrsetcap(translator.records, translator.source.bytecode.length + 8);
    arrsetcap(translator.blocks, 16);
    block_map_build(&translator);
    if (is_debuggable && !translator.error.reason)
        markers_place(&translator);
    stack_create(&translator);
    block_new(&translator, BLOCK_PROLOGUE, context_new(&translator, NULL, 0, 0), 0);
    for (size_t i = 0; i < arrlenu(translator.blocks) && !translator.error.reason; i++)
        translate_block(&translator, translator.blocks[i]);
    return translator;
}

static void translator_free(Translator *translator) {
    arrfree(translator->blocks);
    arrfree(translator->draft);
    arrfree(translator->records);
    arena_free(&translator->arena);
}

RegisterCode *translate_method(Method *method, bool with_profile, TranslationError *error) {
    Translator translator = translate_to_draft(method, with_profile, NULL);
    *error = translator.error;
    RegisterCode *code = error->reason ? NULL : draft_assemble(&translator);
    if (code && is_debuggable)
        code->variables = scoped_variables(&translator);
    translator_free(&translator);
    return code;
}

SlotMap translate_slot_map(Method *method, uint32_t bytecode_index) {
    SlotMap map = {.bytecode_index = bytecode_index};
    Translator translator = translate_to_draft(method, false, &map);
    for (uint32_t local = 0; local < translator.source.max_locals; local++) {
        uint16_t number_plus_one = translator.local_registers[local];
        StackEntry entry = {.is_constant = !number_plus_one, .number = (uint16_t)(number_plus_one - 1)};
        arrput(map.locals, entry);
    }
    translator_free(&translator);
    return map;
}
