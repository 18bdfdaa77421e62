/* Boxing as one node, which folds with unboxing, and which escape analysis can remove. */
#include "compiler/intrinsics/intrinsics.h"

static bool value_of(Builder *builder, IntrinsicCall *call) {
    BoxFacts facts;
    if (is_quick(builder) || !query_box(call->method->holder, &facts))
        return false;
    IrSymbol *class = class_symbol(builder, call->method->holder),
             *field = field_symbol(builder, facts.value);
    IrNode *box = IR_NODE(builder->graph, IR_BOX, TYPE_REFERENCE, ir_symbol_node(builder->graph, class),
                          object_node(builder, facts.cache), call->arguments[0]);
    box->symbol = field;
    box->number = field->field.facts.offset;
    box->narrow_type = field->field.facts.type;
    box->facts = (RefFacts){class, .is_exact = true, .non_null = true};
    /* The field is stored after the allocation, so a frame that deoptimizes there must start the call again.
     */
    call->result = build_site(builder, box, false);
    return true;
}

const Intrinsic box_intrinsics[] = {
    {"java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", value_of},
    {"java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", value_of},
    {0},
};
