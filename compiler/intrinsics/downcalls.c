/* Calling a C function directly, where a method handle for it is a constant. The function's address is an
 * argument like any other, so only the shape of the call is in the code. */
#include "compiler/intrinsics/intrinsics.h"

#include <string.h>

static bool is_vector_word(unsigned word) {
    return word >= FIRST_VECTOR_WORD && word < FIRST_STACK_WORD;
}

static IrNode *as_long(Builder *builder, IrNode *value) {
    switch (value->type) {
    case TYPE_REFERENCE:
        return ir_is_constant(value, 0) ? ir_constant(builder->graph, TYPE_LONG, 0)
                                        : BUILD(builder, IR_ADDRESS_OF, TYPE_LONG, value);
    case TYPE_DOUBLE: return BUILD(builder, IR_BITS, TYPE_LONG, value);
    case TYPE_FLOAT: return as_long(builder, BUILD(builder, IR_BITS, TYPE_INT, value));
    default: return emit_convert(&builder->emitter, value, TYPE_LONG);
    }
}

/* By CWord. Those that no argument fills are zero. */
static IrNode **build_words(Builder *builder, const CShape *shape, IrNode **arguments) {
    unsigned count = FIRST_STACK_WORD + shape->stack_count;
    IrNode **words = ARENA_NEW(&builder->graph->arena, IrNode *, count);
    for (unsigned word = 0; word < count; word++)
        words[word] = ir_constant(builder->graph, TYPE_LONG, 0);
    for (unsigned i = 0; i < shape->argument_count; i++) {
        IrNode **word = &words[shape->words[i]];
        *word = is_vector_word(shape->words[i])
                    ? arguments[i]
                    : BUILD(builder, IR_ADD, TYPE_LONG, *word, as_long(builder, arguments[i]));
    }
    return words;
}

static void add_inputs(Builder *builder, IrNode *call, IrNode **words, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        ir_add_input(builder->graph, call, words[i]);
}

static void build_critical_call(Builder *builder, IrNode *call, const CShape *shape, IrNode **words) {
    add_inputs(builder, call, words + WORD_FUNCTION, 1);
    add_inputs(builder, call, words + FIRST_INTEGER_WORD, shape->integer_count);
    add_inputs(builder, call, words + FIRST_VECTOR_WORD, shape->vector_count);
    add_inputs(builder, call, words + FIRST_STACK_WORD, shape->stack_count);
    build(builder, call);
}

/* What follows the registers is a DowncallStack. */
static void build_safe_call(Builder *builder, IrNode *call, const CShape *shape, IrNode **words) {
    struct DowncallForm form = {shape->stack_count, shape->result};
    int64_t form_bits;
    memcpy(&form_bits, &form, sizeof form_bits);
    add_inputs(builder, call, words + FIRST_INTEGER_WORD, C_INTEGER_REGISTERS);
    add_inputs(builder, call, words + FIRST_VECTOR_WORD, shape->vector_count);
    add_inputs(builder, call,
               (IrNode *[]){words[WORD_FUNCTION], words[WORD_RESULT_BUFFER], words[WORD_ERRNO_PLACE],
                            ir_constant(builder->graph, TYPE_LONG, form_bits)},
               sizeof(DowncallStack) / sizeof(uint64_t));
    add_inputs(builder, call, words + FIRST_STACK_WORD, shape->stack_count);
    build_site(builder, call, true);
}

/* A path that never runs may hold any entry point. */
static bool fits(const CShape *shape, const MethodFacts *method) {
    if (shape->argument_count != method->argument_count - 1)
        return false;
    for (unsigned i = 0; i < shape->argument_count; i++) {
        if (is_vector_word(shape->words[i]) && !type_is_floating(method->argument_types[i]))
            return false;
    }
    return true;
}

static bool link_to_native(Builder *builder, IntrinsicCall *call) {
    const IrSymbol *entry_point = ir_as_symbol(call->arguments[call->method->argument_count - 1]);
    CShape shape;
    if (is_quick(builder) || !entry_point || !query_downcall(entry_point->object.ref, &shape) ||
        !fits(&shape, call->method))
        return false;
    IrNode **words = build_words(builder, &shape, call->arguments);
    /* Only the stub stores anything after the call. */
    bool is_bare = shape.is_critical && !shape.captures_errno && shape.result.count < 2;
    JavaType type = call->method->result_type;
    IrNode *node = ir_new_node(builder->graph, is_bare ? IR_CALL_CRITICAL : IR_CALL_C, type, 0, NULL);
    (is_bare ? build_critical_call : build_safe_call)(builder, node, &shape, words);
    /* An array stays where it is while it is a root. */
    for (unsigned i = 0; i < shape.argument_count; i++) {
        if (call->arguments[i]->type == TYPE_REFERENCE)
            BUILD(builder, IR_KEEP_ALIVE, TYPE_VOID, call->arguments[i]);
    }
    call->result = type == TYPE_VOID ? NULL : node;
    return true;
}

const Intrinsic downcall_intrinsics[] = {
    {"java/lang/invoke/MethodHandle", "linkToNative", NULL, link_to_native},
    {0},
};
