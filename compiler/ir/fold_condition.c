/* Comparisons and type tests whose answer follows from their inputs, or from what is known of them. */
#include "compiler/ir/emitter.h"

static IrNode *truth(Emitter *emitter, bool value) {
    return ir_constant(emitter->graph, TYPE_BOOLEAN, value);
}

static bool is_floating(const IrNode *node) {
    return node->type == TYPE_FLOAT || node->type == TYPE_DOUBLE;
}

/* Whether no object can be an instance of both. */
static bool are_disjoint(const IrGraph *graph, RefFacts facts, const IrSymbol *class) {
    if (!facts.class || graph->is_subtype(facts.class, class))
        return false;
    if (facts.is_exact)
        return true;
    const ClassFacts *one = &facts.class->class.facts, *other = &class->class.facts;
    if (one->is_interface || other->is_interface || (one->element_type && other->element_type))
        return false;
    return !graph->is_subtype(class, facts.class);
}

static IrNode *fold_reference_equality(Emitter *emitter, IrNode *left, IrNode *right) {
    RefFacts facts = emitter_facts(emitter, left);
    if (ir_is_constant(right, 0))
        return facts.non_null ? truth(emitter, false) : NULL;
    if (left->op == IR_MIRROR_OF && right->op == IR_MIRROR_OF)
        return EMIT(emitter, IR_EQUAL, TYPE_BOOLEAN, left->inputs[0], right->inputs[0]);
    IrSymbol *object = ir_as_symbol(right);
    if (left->op == IR_MIRROR_OF && object && object->object.mirrored) {
        IrNode *class = ir_symbol_node(emitter->graph, object->object.mirrored);
        return EMIT(emitter, IR_EQUAL, TYPE_BOOLEAN, left->inputs[0], class);
    }
    bool is_new = left->op == IR_NEW || left->op == IR_NEW_ARRAY;
    return is_new && object ? truth(emitter, false) : NULL;
}

static IrNode *fold_equal(Emitter *emitter, IrNode *left, IrNode *right) {
    if (is_floating(left))
        return NULL;
    if (left == right || (ir_is(left, IR_FLOATS) && ir_is(right, IR_FLOATS)))
        return truth(emitter, left == right);
    if (left->type == TYPE_REFERENCE)
        return fold_reference_equality(emitter, left, right);
    if (left->op == IR_CONVERT && left->inputs[0]->type == TYPE_BOOLEAN && right->op == IR_CONSTANT) {
        if (right->number == 0)
            return emit_not(emitter, left->inputs[0]);
        return right->number == 1 ? left->inputs[0] : truth(emitter, false);
    }
    if (left->op == IR_COMPARE && ir_is_constant(right, 0))
        return EMIT(emitter, IR_EQUAL, TYPE_BOOLEAN, left->inputs[0], left->inputs[1]);
    if (left->op == IR_CLASS_OF && ir_as_symbol(right)) {
        IrSymbol *bound = emitter_facts(emitter, left->inputs[0]).class;
        if (bound && !emitter->graph->is_subtype(right->symbol, bound))
            return truth(emitter, false);
    }
    return NULL;
}

/* low < high, where an unordered pair gives `if_unordered`. */
static IrNode *less_or_unordered(Emitter *emitter, IrNode *low, IrNode *high, bool if_unordered) {
    if (is_floating(low) && if_unordered)
        return emit_not(emitter, EMIT(emitter, IR_LESS_EQUAL, TYPE_BOOLEAN, high, low));
    return EMIT(emitter, IR_LESS, TYPE_BOOLEAN, low, high);
}

static IrNode *fold_less(Emitter *emitter, IrNode *left, IrNode *right) {
    if (is_floating(left))
        return NULL;
    if (left == right || (left->op == IR_CONSTANT && right->op == IR_CONSTANT))
        return truth(emitter, left->number < right->number);
    if (left->op == IR_COMPARE && ir_is_constant(right, 0))
        return less_or_unordered(emitter, left->inputs[0], left->inputs[1], left->number < 0);
    if (right->op == IR_COMPARE && ir_is_constant(left, 0))
        return less_or_unordered(emitter, right->inputs[1], right->inputs[0], right->number > 0);
    return ir_is_constant(right, 0) && ir_is_non_negative(left) ? truth(emitter, false) : NULL;
}

static IrNode *fold_below(Emitter *emitter, IrNode *left, IrNode *right) {
    if (right->op != IR_CONSTANT)
        return NULL;
    if (left->op == IR_CONSTANT)
        return truth(emitter, (uint64_t)left->number < (uint64_t)right->number);
    bool is_masked = left->op == IR_AND && left->inputs[1]->op == IR_CONSTANT &&
                     (uint64_t)left->inputs[1]->number < (uint64_t)right->number;
    return is_masked ? truth(emitter, true) : NULL;
}

static IrNode *fold_instance_of(Emitter *emitter, IrNode *node) {
    IrNode *object = node->inputs[0];
    bool null_answer = node->number;
    if (ir_is_constant(object, 0))
        return truth(emitter, null_answer);
    RefFacts facts = emitter_facts(emitter, object);
    IrSymbol *class = ir_as_symbol(node->inputs[1]);
    if (class) {
        bool is_root = !class->class.facts.super && !class->class.facts.is_primitive;
        bool always = is_root || (facts.class && emitter->graph->is_subtype(facts.class, class));
        if (always || are_disjoint(emitter->graph, facts, class)) {
            if (always == null_answer)
                return truth(emitter, always);
            IrNode *is_null = emit_is_null(emitter, object);
            return null_answer ? is_null : emit_not(emitter, is_null);
        }
    }
    /* With null out of the question a cast and an instanceof are the same node. */
    if (facts.non_null) {
        node->number = false;
        node->hints |= IR_INPUT_NON_NULL;
    }
    return NULL;
}

IrNode *fold_condition(Emitter *emitter, IrNode *node) {
    IrNode **inputs = node->inputs;
    switch (node->op) {
    case IR_EQUAL: return fold_equal(emitter, inputs[0], inputs[1]);
    case IR_LESS: return fold_less(emitter, inputs[0], inputs[1]);
    case IR_BELOW: return fold_below(emitter, inputs[0], inputs[1]);
    case IR_INSTANCE_OF: return fold_instance_of(emitter, node);
    case IR_NOT:
        if (inputs[0]->op == IR_CONSTANT)
            return truth(emitter, !inputs[0]->number);
        return inputs[0]->op == IR_NOT ? inputs[0]->inputs[0] : NULL;
    case IR_CLASS_OF: {
        RefFacts facts = emitter_facts(emitter, inputs[0]);
        return facts.is_exact ? ir_symbol_node(emitter->graph, facts.class) : NULL;
    }
    case IR_LENGTH:
        if (ir_as_symbol(inputs[0]) && inputs[0]->symbol->object.length != LENGTH_IS_WITHHELD)
            return ir_int(emitter->graph, inputs[0]->symbol->object.length);
        return inputs[0]->op == IR_NEW_ARRAY ? ir_resolved(inputs[0]->inputs[1]) : NULL;
    default: return NULL;
    }
}
