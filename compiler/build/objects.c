/* Fields, arrays, allocation, type tests and monitors. */
#include "compiler/build/builder.h"

#include <string.h>

#define HOT_LOOP_FREQUENCY 8.0

IrNode *build_class_of(Builder *builder, IrNode *object) {
    return BUILD(builder, IR_CLASS_OF, TYPE_INT, object);
}

IrNode *build_class_detail(Builder *builder, IrNode *class, int offset, JavaType narrow_type) {
    IrNode *node = IR_NODE(builder->graph, IR_CLASS_DETAIL, TYPE_INT, class);
    node->number = offset;
    node->narrow_type = narrow_type;
    return build(builder, node);
}

IrNode *build_instance_of(Builder *builder, IrNode *object, IrNode *class, bool null_answer) {
    IrNode *node = IR_NODE(builder->graph, IR_INSTANCE_OF, TYPE_BOOLEAN, object, class);
    node->number = null_answer;
    return build(builder, node);
}

IrNode *build_hidden_load(Builder *builder, IrNode *object, uint32_t offset, JavaType type) {
    IrNode *node = IR_NODE(builder->graph, IR_LOAD_FIELD, type, object);
    node->narrow_type = type;
    node->number = offset;
    return build(builder, node);
}

bool rely_on_initialization(IrSymbol *class) {
    return class->class.is_ready = class->class.is_ready || query_is_ready(class->handle);
}

void build_initialize(Builder *builder, IrSymbol *class) {
    if (!rely_on_initialization(class))
        build_site(builder,
                   IR_NODE(builder->graph, IR_INITIALIZE, TYPE_VOID, ir_symbol_node(builder->graph, class)),
                   false);
}

static IrNode *stable_constant(Builder *builder, JavaType type, Value value, int dimensions) {
    IrNode *node = value_node(builder, type, value);
    if (ir_as_symbol(node) && node->symbol->object.stable_dimensions < dimensions)
        node->symbol->object.stable_dimensions = dimensions;
    return node;
}

static IrNode *field_access(IrNode *node, IrSymbol *field) {
    node->symbol = field;
    node->number = field->field.facts.offset;
    node->narrow_type = field->field.facts.type;
    node->order = field->field.facts.is_volatile ? ORDER_VOLATILE : ORDER_PLAIN;
    return node;
}

IrNode *build_field_load(Builder *builder, IrNode *object, IrSymbol *field) {
    const FieldFacts *facts = &field->field.facts;
    IrSymbol *constant = ir_as_symbol(emitter_decide(&builder->emitter, object));
    Value value;
    builder->query->is_in_hot_loop = builder->scope->frequency >= HOT_LOOP_FREQUENCY;
    if (constant && query_constant_field(builder->query, field->handle, constant->object.ref, &value))
        return stable_constant(builder, facts->type, value,
                               facts->is_stable ? (int)strspn(facts->descriptor, "[") : 0);
    IrNode *load =
        field_access(IR_NODE(builder->graph, IR_LOAD_FIELD, type_widened(facts->type), object), field);
    load->facts.class = field->field.declared_class;
    return build(builder, load);
}

void build_field_store(Builder *builder, IrNode *object, IrSymbol *field, IrNode *value) {
    build(builder, field_access(IR_NODE(builder->graph, IR_STORE_FIELD, TYPE_VOID, object, value), field));
}

static IrNode *build_field_instruction(Builder *builder, const Instruction *instruction) {
    Field *resolved = query_linked_field(builder->scope->code, builder->scope->position);
    if (!resolved) {
        build_deoptimize(builder, EXIT_FOR_UNLINKED);
        return NULL;
    }
    IrSymbol *field = field_symbol(builder, resolved);
    IrNode *object;
    if (instruction->op == OP_GET_STATIC || instruction->op == OP_PUT_STATIC) {
        IrSymbol *holder = class_symbol(builder, field->field.facts.holder);
        build_initialize(builder, holder);
        object = object_node(builder, holder->class.facts.mirror);
    } else {
        object = read_register(builder, instruction->b);
        build_null_check(builder, object);
    }
    if (instruction->op == OP_GET_FIELD || instruction->op == OP_GET_STATIC)
        return build_field_load(builder, object, field);
    IrNode *value = read_register(builder, instruction->a);
    if (field->field.facts.type == TYPE_BOOLEAN)
        value = emit_convert(&builder->emitter, value, TYPE_BOOLEAN);
    build_field_store(builder, object, field, value);
    return NULL;
}

static IrNode *build_length(Builder *builder, IrNode *array) {
    build_null_check(builder, array);
    return BUILD(builder, IR_LENGTH, TYPE_INT, array);
}

static void build_range_check(Builder *builder, IrNode *array, IrNode *index) {
    IrNode *length = build_length(builder, array);
    build_check(builder, BUILD(builder, IR_BELOW, TYPE_BOOLEAN, index, length), RUNTIME_THROW_INDEX, index,
                length);
}

static IrNode *build_element_load(Builder *builder, IrNode *array, IrNode *index, JavaType type) {
    build_range_check(builder, array, index);
    IrSymbol *constant = ir_as_symbol(array);
    Value value;
    if (constant && constant->object.stable_dimensions > 0 && index->op == IR_CONSTANT &&
        query_stable_element(builder->query, constant->object.ref, (int32_t)index->number, type, &value))
        return stable_constant(builder, type, value, constant->object.stable_dimensions - 1);
    IrNode *load = IR_NODE(builder->graph, IR_LOAD_ELEMENT, type_widened(type), array, index);
    load->narrow_type = type;
    IrSymbol *class = emitter_facts(&builder->emitter, array).class;
    load->facts.class = class ? class->class.element : NULL;
    return build(builder, load);
}

void guard_exact_class(Builder *builder, IrNode *object, IrSymbol *class) {
    build_guard(builder, emit_not(&builder->emitter, emit_is_null(&builder->emitter, object)), EXIT_FOR_NULL);
    IrNode *expected = ir_symbol_node(builder->graph, class);
    build_guard(builder, BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, build_class_of(builder, object), expected),
                EXIT_FOR_CLASS);
}

void speculate_on_class(Builder *builder, IrNode *object) {
    count_class(builder, object);
    TypeProfile profile = query_type_profile(builder->scope->code, builder->scope->position);
    if (!builder->speculates || !profile.classes[0] || profile.classes[1] || profile.other_count > 0 ||
        profile.saw_null)
        return;
    guard_exact_class(builder, object, class_symbol(builder, profile.classes[0]));
}

static void build_store_check(Builder *builder, IrNode *array, IrNode *value) {
    if (ir_is_constant(value, 0))
        return;
    if (!emitter_facts(&builder->emitter, array).is_exact)
        speculate_on_class(builder, array);
    IrNode *class = build_class_of(builder, array), *element;
    if (ir_as_symbol(class) && class->symbol->class.element) {
        element = ir_symbol_node(builder->graph, class->symbol->class.element);
    } else {
        IrNode *address = build_class_detail(builder, class, CLASS_ELEMENT_CLASS, TYPE_INT);
        element = BUILD(builder, IR_ADD, TYPE_INT, address, ir_int(builder->graph, 1));
    }
    build_check(builder, build_instance_of(builder, value, element, true), RUNTIME_THROW_STORE, value, NULL);
}

/* One instruction stores into both byte and boolean arrays, and the second keep only the lowest bit. */
static IrNode *byte_or_boolean(Builder *builder, IrNode *array, IrNode *value) {
    if (ir_fits(value, TYPE_BOOLEAN))
        return value;
    IrNode *booleans = class_node(builder, query_primitive_array_class(TYPE_BOOLEAN));
    IrNode *is_boolean = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, build_class_of(builder, array), booleans);
    IrNode *mask = BUILD(builder, IR_SELECT, TYPE_INT, is_boolean, ir_int(builder->graph, 1),
                         ir_int(builder->graph, -1));
    return BUILD(builder, IR_AND, TYPE_INT, value, mask);
}

void build_unchecked_store(Builder *builder, IrNode *array, IrNode *index, IrNode *value, JavaType type) {
    IrNode *store = IR_NODE(builder->graph, IR_STORE_ELEMENT, TYPE_VOID, array, index, value);
    store->narrow_type = type;
    build(builder, store);
}

static void build_element_store(Builder *builder, IrNode *array, IrNode *index, IrNode *value,
                                JavaType type) {
    build_range_check(builder, array, index);
    if (type == TYPE_REFERENCE)
        build_store_check(builder, array, value);
    if (type == TYPE_BYTE)
        value = byte_or_boolean(builder, array, value);
    build_unchecked_store(builder, array, index, value, type);
}

RefFacts facts_of_new(IrSymbol *class) {
    return (RefFacts){class, .is_exact = class != NULL, .non_null = true};
}

IrNode *build_new_array(Builder *builder, IrNode *class, JavaType element_type, IrNode *length,
                        bool completes) {
    IrNode *node = IR_NODE(builder->graph, IR_NEW_ARRAY, TYPE_REFERENCE, class, length);
    node->narrow_type = element_type;
    node->facts = facts_of_new(ir_as_symbol(class));
    return build_site(builder, node, completes);
}

IrNode *build_new(Builder *builder, IrSymbol *class) {
    if (class->class.facts.access & (JVM_ACC_ABSTRACT | JVM_ACC_INTERFACE)) {
        build_deoptimize(builder, EXIT_FOR_OTHER);
        return NULL;
    }
    build_initialize(builder, class);
    IrNode *node = IR_NODE(builder->graph, IR_NEW, TYPE_REFERENCE, ir_symbol_node(builder->graph, class));
    node->facts = facts_of_new(class);
    return build_site(builder, node, true);
}

static IrNode *build_type_test(Builder *builder, IrNode *object, IrSymbol *class, bool null_answer) {
    RefFacts facts = emitter_facts(&builder->emitter, object);
    bool is_known = facts.is_exact || (facts.class && builder->graph->is_subtype(facts.class, class));
    if (!is_known && !class->class.facts.is_leaf && !ir_is_constant(object, 0))
        speculate_on_class(builder, object);
    return build_instance_of(builder, object, ir_symbol_node(builder->graph, class), null_answer);
}

/* A cast or instanceof does not resolve its class for as long as it sees only null. */
static IrNode *build_unresolved_type_test(Builder *builder, const Instruction *instruction) {
    build_guard(builder, emit_is_null(&builder->emitter, read_register(builder, instruction->b)),
                EXIT_FOR_UNLINKED);
    return instruction->op == OP_INSTANCE_OF ? ir_int(builder->graph, 0) : NULL;
}

static IrNode *build_class_instruction(Builder *builder, const Instruction *instruction) {
    Class *resolved;
    if (instruction->op == OP_NEW_ARRAY && instruction->type != TYPE_REFERENCE) {
        resolved = query_primitive_array_class(instruction->type);
    } else {
        resolved = query_pool_class(builder->scope->code, (unsigned)instruction->x);
        if (resolved && instruction->op == OP_NEW_ARRAY)
            resolved = query_array_class(resolved);
    }
    if (!resolved && (instruction->op == OP_CHECK_CAST || instruction->op == OP_INSTANCE_OF))
        return build_unresolved_type_test(builder, instruction);
    if (!resolved) {
        build_deoptimize(builder, EXIT_FOR_UNLINKED);
        return NULL;
    }
    IrSymbol *class = class_symbol(builder, resolved);
    if (instruction->op == OP_NEW)
        return build_new(builder, class);
    if (instruction->op == OP_NEW_MULTI_ARRAY)
        return build_new_multi_array(builder, instruction, class);
    IrNode *operand = read_register(builder, instruction->b),
           *class_word = ir_symbol_node(builder->graph, class);
    if (instruction->op == OP_NEW_ARRAY)
        return build_new_array(builder, class_word, instruction->type, operand, true);
    if (instruction->op == OP_INSTANCE_OF)
        return emit_convert(&builder->emitter, build_type_test(builder, operand, class, false), TYPE_INT);
    build_check(builder, build_type_test(builder, operand, class, true), RUNTIME_THROW_CAST, operand,
                class_word);
    return NULL;
}

static void build_register_finalizer(Builder *builder, IrNode *object) {
    IrNode *class = build_class_of(builder, object);
    if (ir_as_symbol(class) && !class->symbol->class.facts.has_finalizer)
        return;
    IrNode *flag = build_class_detail(builder, class, CLASS_HAS_FINALIZER, TYPE_BOOLEAN);
    IrNode *lacks = BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, flag, ir_int(builder->graph, 0));
    Edge *edges = NULL;
    Edge finalizable = split_path(builder, lacks, 1000, 1);
    arrput(edges, suspend_path(builder, NULL, 0));
    resume_path(builder, finalizable);
    IrNode *call = IR_NODE(builder->graph, IR_CALL_VM, TYPE_VOID, object);
    call->number = RUNTIME_REGISTER_FINALIZER;
    build_site(builder, call, true);
    arrput(edges, suspend_path(builder, NULL, 0));
    merge_paths(builder, edges, NULL, 0);
}

static IrNode *build_on_operand(Builder *builder, const Instruction *instruction, IrNode *object) {
    switch (instruction->op) {
    case OP_ARRAY_LENGTH: return build_length(builder, object);
    case OP_ARRAY_LOAD:
        return build_element_load(builder, object, read_register(builder, instruction->c), instruction->type);
    case OP_ARRAY_STORE:
        build_element_store(builder, object, read_register(builder, instruction->c),
                            read_register(builder, instruction->a), instruction->type);
        return NULL;
    case OP_REGISTER_FINALIZER: build_register_finalizer(builder, object); return NULL;
    default: {
        IrOp op = instruction->op == OP_MONITOR_ENTER ? IR_MONITOR_ENTER : IR_MONITOR_EXIT;
        build_null_check(builder, object);
        build_site(builder, IR_NODE(builder->graph, op, TYPE_VOID, object), true);
        return NULL;
    }
    }
}

IrNode *build_object_instruction(Builder *builder, const Instruction *instruction) {
    switch (instruction->op) {
    case OP_GET_FIELD:
    case OP_PUT_FIELD:
    case OP_GET_STATIC:
    case OP_PUT_STATIC: return build_field_instruction(builder, instruction);
    case OP_NEW:
    case OP_NEW_ARRAY:
    case OP_NEW_MULTI_ARRAY:
    case OP_CHECK_CAST:
    case OP_INSTANCE_OF: return build_class_instruction(builder, instruction);
    default: return build_on_operand(builder, instruction, read_register(builder, instruction->b));
    }
}
