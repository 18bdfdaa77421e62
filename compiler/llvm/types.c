/* Classes of objects, subtype tests and dispatch; see vm/link/class.h for the tables. */
#include "compiler/llvm/lowering.h"

static LLVMValueRef class_of(Lowering *lowering, LLVMValueRef reference) {
    return load_from(lowering, lowering->i32, object_pointer(lowering, reference), OBJECT_CLASS_WORD,
                     ALIAS_HEADER);
}

static LLVMValueRef load_detail(const Lowering *lowering, LLVMValueRef class, int64_t offset,
                                LLVMTypeRef type) {
    return load_invariant(lowering, type, low_pointer_of(lowering, class), offset);
}

static LLVMValueRef are_equal(const Lowering *lowering, LLVMValueRef left, LLVMValueRef right) {
    return LLVMBuildICmp(lowering->builder, LLVMIntEQ, left, right, "");
}

static LLVMValueRef element_at(const Lowering *lowering, LLVMTypeRef type, LLVMValueRef pointer,
                               LLVMValueRef index) {
    index = LLVMBuildZExt(lowering->builder, index, lowering->i64, "");
    return LLVMBuildGEP2(lowering->builder, type, pointer, &index, 1, "");
}

static LLVMValueRef ask_vm(Lowering *lowering, RuntimeCall question, LLVMValueRef class,
                           LLVMValueRef subject) {
    return call_pure(lowering, question, lowering->i32, (LLVMValueRef[]){class, subject}, 2);
}

static LLVMValueRef ask_is_subtype(Lowering *lowering, LLVMValueRef class, LLVMValueRef target) {
    return LLVMBuildIsNotNull(lowering->builder, ask_vm(lowering, RUNTIME_IS_SUBTYPE, class, target), "");
}

/* `quick` if it holds, and otherwise what the VM says. */
static LLVMValueRef or_ask_vm(Lowering *lowering, LLVMValueRef quick, LLVMValueRef class,
                              LLVMValueRef target) {
    Join join = {0};
    LLVMBasicBlockRef slow = new_block(lowering);
    continue_if(lowering, quick, true, slow);
    jump_to_join(lowering, &join, LLVMConstAllOnes(LLVMTypeOf(quick)));
    move_to(lowering, slow);
    jump_to_join(lowering, &join, ask_is_subtype(lowering, class, target));
    return finish_join(lowering, &join);
}

typedef struct Probe {
    LLVMValueRef is_hit, methods;
} Probe;

static Probe probe_interfaces(const Lowering *lowering, LLVMValueRef class, LLVMValueRef interface) {
    _Static_assert(SLOT_SIZE == sizeof(uint64_t), "slots are indexed as words");
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef product = LLVMBuildMul(
        builder, load_detail(lowering, class, CLASS_INTERFACE_MULTIPLIER, lowering->i32), interface, "");
    LLVMValueRef index = LLVMBuildLShr(
        builder, product, load_detail(lowering, class, CLASS_INTERFACE_SHIFT, lowering->i32), "");
    LLVMValueRef slot =
        element_at(lowering, lowering->i64,
                   load_detail(lowering, class, CLASS_INTERFACE_SLOTS, lowering->pointer), index);
    return (Probe){
        are_equal(lowering, load_invariant(lowering, lowering->i32, slot, SLOT_INTERFACE_WORD), interface),
        load_invariant(lowering, lowering->i32, slot, SLOT_METHODS),
    };
}

static LLVMValueRef implements(Lowering *lowering, LLVMValueRef class, LLVMValueRef interface) {
    Probe probe = probe_interfaces(lowering, class, interface);
    LLVMValueRef collided =
        LLVMBuildAnd(lowering->builder, probe.methods, int32(lowering, INTERFACE_SLOT_COLLIDED), "");
    Join join = {0};
    LLVMBasicBlockRef slow = new_block(lowering);
    continue_if(lowering, LLVMBuildIsNull(lowering->builder, collided, ""), true, slow);
    jump_to_join(lowering, &join, probe.is_hit);
    move_to(lowering, slow);
    jump_to_join(lowering, &join, ask_is_subtype(lowering, class, interface));
    return finish_join(lowering, &join);
}

static LLVMValueRef is_subtype(Lowering *lowering, LLVMValueRef class, const IrNode *target_node);

static LLVMValueRef is_array_of(Lowering *lowering, LLVMValueRef class, IrSymbol *element) {
    LLVMValueRef has_references = are_equal(lowering, load_detail(lowering, class, CLASS_SHAPE, lowering->i8),
                                            LLVMConstInt(lowering->i8, SHAPE_REFERENCE_ARRAY, false));
    if (!element->class.facts.super)
        return has_references;
    Join join = {0};
    LLVMBasicBlockRef other = new_block(lowering);
    continue_if(lowering, has_references, true, other);
    LLVMValueRef address = load_detail(lowering, class, CLASS_ELEMENT_CLASS, lowering->i32);
    LLVMValueRef own_element = LLVMBuildAdd(lowering->builder, address, int32(lowering, 1), "");
    jump_to_join(lowering, &join,
                 is_subtype(lowering, own_element, ir_symbol_node(lowering->graph, element)));
    move_to(lowering, other);
    jump_to_join(lowering, &join, LLVMConstNull(LLVMTypeOf(has_references)));
    return finish_join(lowering, &join);
}

static LLVMValueRef is_subtype(Lowering *lowering, LLVMValueRef class, const IrNode *target_node) {
    LLVMValueRef target = value_of(lowering, target_node);
    const IrSymbol *known = ir_as_symbol(target_node);
    if (!known) {
        /* Whatever the target is, finding it in the display proves the point. */
        LLVMValueRef depth =
            LLVMBuildAnd(lowering->builder, load_detail(lowering, target, CLASS_DEPTH, lowering->i32),
                         int32(lowering, DISPLAY_DEPTH - 1), "");
        LLVMValueRef place = element_at(lowering, lowering->i32, low_pointer_of(lowering, class), depth);
        return or_ask_vm(
            lowering,
            are_equal(lowering, load_invariant(lowering, lowering->i32, place, CLASS_DISPLAY), target), class,
            target);
    }
    const ClassFacts *facts = &known->class.facts;
    if (facts->is_leaf)
        return are_equal(lowering, class, target);
    if (facts->is_interface)
        return implements(lowering, class, target);
    if (known->class.element)
        return is_array_of(lowering, class, known->class.element);
    if (facts->depth >= DISPLAY_DEPTH)
        return or_ask_vm(lowering, are_equal(lowering, class, target), class, target);
    return are_equal(
        lowering,
        load_detail(lowering, class, CLASS_DISPLAY + (int64_t)sizeof(uint32_t) * facts->depth, lowering->i32),
        target);
}

static bool is_one_comparison(const IrSymbol *target) {
    const ClassFacts *facts = &target->class.facts;
    return facts->is_leaf || (!facts->is_interface && !target->class.element && facts->depth < DISPLAY_DEPTH);
}

static LLVMValueRef lower_instance_of(Lowering *lowering, const IrNode *node) {
    LLVMValueRef object = value_of(lowering, node->inputs[0]);
    const IrSymbol *known = ir_as_symbol(node->inputs[1]);
    if (lowering->is_quick && !(node->hints & IR_INPUT_NON_NULL && known && is_one_comparison(known))) {
        LLVMValueRef arguments[] = {object, value_of(lowering, node->inputs[1]),
                                    int32(lowering, node->number)};
        return LLVMBuildIsNotNull(lowering->builder,
                                  call_leaf(lowering, RUNTIME_IS_INSTANCE, lowering->i32, arguments, 3), "");
    }
    if (node->hints & IR_INPUT_NON_NULL)
        return is_subtype(lowering, class_of(lowering, object), node->inputs[1]);
    Join join = {0};
    LLVMBasicBlockRef if_null = new_block(lowering), if_object = new_block(lowering);
    LLVMValueRef branch = LLVMBuildCondBr(lowering->builder, LLVMBuildIsNull(lowering->builder, object, ""),
                                          if_null, if_object);
    set_weights(lowering, branch, (float[]){1, 9}, 2);
    move_to(lowering, if_null);
    jump_to_join(lowering, &join,
                 LLVMConstInt(type_of(lowering, TYPE_BOOLEAN), (uint64_t)node->number, false));
    move_to(lowering, if_object);
    jump_to_join(lowering, &join, is_subtype(lowering, class_of(lowering, object), node->inputs[1]));
    return finish_join(lowering, &join);
}

static LLVMValueRef lower_find_method(Lowering *lowering, const IrNode *node) {
    LLVMValueRef class = value_of(lowering, node->inputs[0]);
    IrSymbol *method = ir_as_symbol(node->inputs[1]);
    if (!method || (lowering->is_quick && method->method.holder->class.facts.is_interface))
        return ask_vm(lowering, RUNTIME_SELECT_METHOD, class, value_of(lowering, node->inputs[1]));
    int64_t offset = (int64_t)sizeof(uint32_t) * method->method.facts.dispatch_index;
    if (!method->method.holder->class.facts.is_interface)
        return load_detail(lowering, class, CLASS_VTABLE + offset, lowering->i32);
    Probe probe = probe_interfaces(
        lowering, class, value_of(lowering, ir_symbol_node(lowering->graph, method->method.holder)));
    Join join = {0};
    LLVMBasicBlockRef slow = new_block(lowering);
    continue_if(lowering, probe.is_hit, true, slow);
    LLVMValueRef methods =
        LLVMBuildAnd(lowering->builder, probe.methods, int32(lowering, ~INTERFACE_SLOT_COLLIDED), "");
    jump_to_join(lowering, &join,
                 load_invariant(lowering, lowering->i32, low_pointer_of(lowering, methods), offset));
    move_to(lowering, slow);
    jump_to_join(lowering, &join,
                 ask_vm(lowering, RUNTIME_SELECT_METHOD, class, value_of(lowering, node->inputs[1])));
    return finish_join(lowering, &join);
}

LLVMValueRef lower_type_operation(Lowering *lowering, const IrNode *node) {
    if (node->op == IR_INSTANCE_OF)
        return lower_instance_of(lowering, node);
    if (node->op == IR_FIND_METHOD)
        return lower_find_method(lowering, node);
    LLVMValueRef input = value_of(lowering, node->inputs[0]);
    if (node->op == IR_CLASS_OF)
        return class_of(lowering, input);
    if (node->op == IR_MIRROR_OF)
        return encode_pointer(lowering, load_detail(lowering, input, CLASS_MIRROR, lowering->pointer));
    return widen_loaded(
        lowering, load_detail(lowering, input, node->number, in_memory_type(lowering, node->narrow_type)),
        node->narrow_type);
}
