/* The walk over a class's methods. Each is checked in one pass, in the order of its code: the frames say
 * what holds wherever paths meet. */
#include "vm/support/containers.h"
#include "vm/verify/checker.h"

enum { VARIABLE_SIZE = 10 };

static bool is_reversed_tableswitch(Bytes code, uint32_t at) {
    size_t low = align_up(at + 1, 4) + 4, high = low + 4;
    return code.data[at] == JVM_OPC_tableswitch && high + 4 <= code.length &&
           (int32_t)read_u4(code.data + low) > (int32_t)read_u4(code.data + high);
}

static bool find_instructions(Checker *checker) {
    MethodCheck *method = &checker->method;
    Bytes code = method->code.bytecode;
    method->places = ARENA_NEW(&method->arena, CodePlace, code.length);
    for (uint32_t length; method->at < code.length; method->at += length) {
        length = bytecode_length(code, method->at);
        if (length == 0 && is_reversed_tableswitch(code, method->at))
            return fail_unsound(checker, "low must be less than or equal to high in tableswitch");
        if (length == 0)
            return fail_unsound(checker, "Bad instruction");
        method->places[method->at].starts_instruction = true;
    }
    method->at = 0;
    return true;
}

static bool check_variable_ranges(Checker *checker) {
    const MethodCheck *method = &checker->method;
    AttributeWalk walk = attribute_walk(method->code.attributes);
    for (Bytes table; (table = attribute_next(checker->file, &walk, "LocalVariableTable")).data;) {
        for (const uint8_t *at = table.data + 2; at < table.data + table.length; at += VARIABLE_SIZE) {
            unsigned start = read_u2(at), length = read_u2(at + 2), end = start + length;
            if (!starts_instruction(method, start))
                return fail_misfit(checker, "Illegal local variable table start_pc %u", start);
            if (end != method->code.bytecode.length && !starts_instruction(method, end))
                return fail_misfit(checker, "Illegal local variable table length %u", length);
        }
    }
    return true;
}

static bool arrive(Checker *checker, bool falls_in) {
    MapFrame *frame = frame_at(&checker->method, checker->method.at);
    if (!frame && falls_in)
        return true;
    if (!frame) {
        explain(checker, "Expected stackmap frame at this location.");
        return fail_unsound(checker, "Expecting a stack map frame");
    }
    if (falls_in && !frame_matches(checker, frame))
        return fail_unsound(checker, "Instruction type does not match stack map");
    enter_frame(checker, frame);
    return true;
}

/* A handler sees the locals as they were before a store, which cannot throw once it is done. */
static void check_instruction_and_handlers(Checker *checker) {
    const MethodCheck *method = &checker->method;
    uint8_t opcode = bytecode_opcode(method->code.bytecode, method->at);
    bool stores = opcode >= JVM_OPC_istore && opcode <= JVM_OPC_astore_3;
    if (method->handlers && stores)
        handlers_check(checker, false);
    check_instruction(checker);
    if (method->handlers && !stores)
        handlers_check(checker, false);
}

static void check_code(Checker *checker) {
    MethodCheck *method = &checker->method;
    MapFrame initial = initial_frame(checker);
    if (!find_instructions(checker) || !handlers_read(checker) || !check_variable_ranges(checker) ||
        !stack_map_read(checker, &initial))
        return;
    enter_frame(checker, &initial);
    Bytes code = method->code.bytecode;
    bool falls_in = true;
    while (method->at < code.length && arrive(checker, falls_in)) {
        check_instruction_and_handlers(checker);
        if (has_failed(checker))
            return;
        falls_in = bytecode_falls_through(code, method->at);
        do
            method->at++;
        while (method->at < code.length && !method->places[method->at].starts_instruction);
    }
    if (falls_in)
        fail_unsound(checker, "Control flow falls through code end");
}

static void check_method(Checker *checker, const MemberInfo *info) {
    MethodCheck *method = &checker->method;
    *method = (MethodCheck){.info = info, .code = code_attribute(info)};
    if (!method->code.bytecode.data)
        return;
    method->signature = signature_of(checker, info->descriptor);
    method->store = locals_store_new(&method->arena, method->code.max_locals);
    arrsetcap(checker->stack, method->code.max_stack);
    check_code(checker);
    locals_store_free(&method->store);
    arena_free(&method->arena);
}

Verification verify_class(const ClassFile *file, const ClassQuestions *questions) {
    Checker checker = {.file = file, .questions = questions, .this_type = type_named(file->name)};
    checker.member_uses = ARENA_NEW(&checker.class_arena, struct MemberUse *, file->pool_count);
    for (unsigned i = 0; i < file->method_count && !has_failed(&checker); i++)
        check_method(&checker, &file->methods[i]);
    free(checker.reason);
    while (arrlen(checker.retained_names) > 0)
        symbol_release(arrpop(checker.retained_names));
    arrfree(checker.retained_names);
    arrfree(checker.stack);
    arrfree(checker.scratch);
    hmfree(checker.signatures);
    arena_free(&checker.class_arena);
    return (Verification){checker.verdict, checker.method.info, checker.message};
}
