/* Arrays of arrays. The VM makes them, unless they are few and their number is a constant. */
#include "compiler/build/builder.h"

enum { MAX_INLINE_ROWS = 8 };

static bool has_few_rows(IrNode *const *lengths, uint32_t count) {
    int64_t rows = 1;
    for (uint32_t i = 0; i + 1 < count && rows <= MAX_INLINE_ROWS; i++) {
        if (lengths[i]->op != IR_CONSTANT || lengths[i]->number < 1)
            return false;
        rows *= lengths[i]->number;
    }
    return rows <= MAX_INLINE_ROWS;
}

/* The rows come first, so that the stores are to the newest object and need no barrier. */
static IrNode *build_nested(Builder *builder, IrSymbol *class, IrNode *const *lengths, uint32_t count) {
    IrNode *rows[MAX_INLINE_ROWS];
    int32_t row_count = count > 1 ? (int32_t)lengths[0]->number : 0;
    for (int32_t i = 0; i < row_count; i++)
        rows[i] = build_nested(builder, class->class.element, lengths + 1, count - 1);
    IrNode *array = build_new_array(builder, ir_symbol_node(builder->graph, class),
                                    class->class.facts.element_type, lengths[0], false);
    for (int32_t i = 0; i < row_count; i++)
        build_unchecked_store(builder, array, ir_int(builder->graph, i), rows[i], TYPE_REFERENCE);
    return array;
}

static IrNode *build_vm_call(Builder *builder, IrSymbol *class, IrNode *const *lengths, uint32_t count) {
    IrGraph *graph = builder->graph;
    IrNode *ints = class_node(builder, query_primitive_array_class(TYPE_INT));
    IrNode *list = build_new_array(builder, ints, TYPE_INT, ir_int(graph, (int32_t)count), false);
    for (uint32_t i = 0; i < count; i++)
        build_unchecked_store(builder, list, ir_int(graph, (int32_t)i), lengths[i], TYPE_INT);
    IrNode *node = IR_NODE(graph, IR_CALL_VM, TYPE_REFERENCE, ir_symbol_node(graph, class), list);
    node->number = RUNTIME_NEW_MULTI_ARRAY;
    node->facts = facts_of_new(class);
    return build_site(builder, node, true);
}

IrNode *build_new_multi_array(Builder *builder, const Instruction *instruction, IrSymbol *class) {
    RegisterList list = instruction_list(builder->scope->code, instruction);
    IrNode **lengths = ARENA_NEW(&builder->graph->arena, IrNode *, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        lengths[i] = read_register(builder, list.registers[i]);
    if (is_quick(builder) || has_thrown_here(builder) || !has_few_rows(lengths, list.count))
        return build_vm_call(builder, class, lengths, list.count);
    return build_nested(builder, class, lengths, list.count);
}
