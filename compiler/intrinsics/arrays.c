/* Copying and indexing arrays. */
#include "compiler/build/short_copies.h"
#include "compiler/intrinsics/intrinsics.h"

static IrNode *as_long(Builder *builder, IrNode *value) {
    return emit_convert(&builder->emitter, value, TYPE_LONG);
}

static IrNode *bytes_of(Builder *builder, IrNode *count, JavaType type) {
    return BUILD(builder, IR_SHL, TYPE_LONG, as_long(builder, count),
                 ir_int(builder->graph, (int32_t)type_size_shift(type)));
}

static IrNode *offset_of(Builder *builder, IrNode *index, JavaType type) {
    return BUILD(builder, IR_ADD, TYPE_LONG, bytes_of(builder, index, type),
                 ir_constant(builder->graph, TYPE_LONG, ARRAY_DATA));
}

static void guard_not_less(Builder *builder, IrNode *left, IrNode *right) {
    build_guard(builder, emit_not(&builder->emitter, BUILD(builder, IR_LESS, TYPE_BOOLEAN, left, right)),
                EXIT_FOR_RANGE);
}

static void guard_not_negative(Builder *builder, IrNode *value) {
    guard_not_less(builder, value, ir_constant(builder->graph, value->type, 0));
}

/* `count` is not negative. */
static void guard_span(Builder *builder, IrNode *array, IrNode *start, IrNode *count) {
    build_null_check(builder, array);
    guard_not_negative(builder, start);
    guard_not_less(
        builder, BUILD(builder, IR_SUB, TYPE_INT, BUILD(builder, IR_LENGTH, TYPE_INT, array), count), start);
}

/* Marks no cards, so it takes references only into an array that has just been allocated. */
static void copy_unchecked(Builder *builder, IrNode *source, IrNode *source_index, IrNode *target,
                           IrNode *target_index, IrNode *count, JavaType type) {
    ArrayPlace to = {target, offset_of(builder, target_index, type)},
               from = {source, offset_of(builder, source_index, type)};
    IrNode *size = bytes_of(builder, count, type);
    if (type != TYPE_REFERENCE && size->op == IR_CONSTANT && (uint64_t)size->number <= MAX_SHORT_COPY &&
        !is_quick(builder)) {
        build_short_copy(builder, to, from, (int32_t)size->number);
        return;
    }
    IrNode *copy =
        IR_NODE(builder->graph, IR_CALL_LEAF, TYPE_VOID, target, to.offset, source, from.offset, size);
    copy->number = RUNTIME_COPY_ELEMENTS;
    copy->narrow_type = type;
    build(builder, copy);
}

static JavaType known_element_type(Builder *builder, const IrNode *array) {
    const IrSymbol *class = emitter_facts(&builder->emitter, array).class;
    return class ? class->class.facts.element_type : TYPE_VOID;
}

static bool array_copy(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    IrNode **arguments = call->arguments;
    JavaType type = known_element_type(builder, arguments[0]);
    if (type != TYPE_VOID && type != TYPE_REFERENCE && type == known_element_type(builder, arguments[2])) {
        guard_not_negative(builder, arguments[4]);
        guard_span(builder, arguments[0], arguments[1], arguments[4]);
        guard_span(builder, arguments[2], arguments[3], arguments[4]);
        copy_unchecked(builder, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], type);
        return true;
    }
    /* A copy that fails part of the way is between two different arrays, so it can be repeated. */
    IrNode *attempt = ir_new_node(builder->graph, IR_CALL_LEAF, TYPE_INT, 5, arguments);
    attempt->number = RUNTIME_TRY_ARRAY_COPY;
    IrNode *failed =
        BUILD(builder, IR_EQUAL, TYPE_BOOLEAN, build(builder, attempt), ir_int(builder->graph, 0));
    build_guard(builder, emit_not(&builder->emitter, failed), EXIT_FOR_DECLINED);
    builder->checkpoint = NULL;
    return true;
}

/* `from` is at most the source's length. */
static IrNode *copy_into_new(Builder *builder, IrNode *source, IrNode *from, IrNode *length, JavaType type) {
    IrNode *rest = BUILD(builder, IR_SUB, TYPE_INT, BUILD(builder, IR_LENGTH, TYPE_INT, source), from);
    IrNode *count = BUILD(builder, IR_MIN, TYPE_INT, rest, length);
    IrNode *copy = build_new_array(builder, build_class_of(builder, source), type, length, false);
    if (!copy->facts.class)
        copy->facts.class = emitter_facts(&builder->emitter, source).class;
    copy_unchecked(builder, source, from, copy, ir_int(builder->graph, 0), count, type);
    return copy;
}

static bool clone_array(Builder *builder, IntrinsicCall *call) {
    IrNode *source = call->arguments[0];
    JavaType type = known_element_type(builder, source);
    if (type == TYPE_VOID)
        return false;
    call->result = copy_into_new(builder, source, ir_int(builder->graph, 0),
                                 BUILD(builder, IR_LENGTH, TYPE_INT, source), type);
    return true;
}

static bool copy_of_objects(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    build_null_check(builder, call->arguments[0]);
    guard_not_negative(builder, call->arguments[1]);
    call->result = copy_into_new(builder, call->arguments[0], ir_int(builder->graph, 0), call->arguments[1],
                                 TYPE_REFERENCE);
    return true;
}

static bool copy_range_of_objects(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    IrNode *source = call->arguments[0], *from = call->arguments[1], *end = call->arguments[2];
    guard_span(builder, source, from, ir_int(builder->graph, 0));
    guard_not_less(builder, end, from);
    call->result =
        copy_into_new(builder, source, from, BUILD(builder, IR_SUB, TYPE_INT, end, from), TYPE_REFERENCE);
    return true;
}

static IrNode *new_primitive_array(Builder *builder, JavaType type, IrNode *length) {
    return build_new_array(builder, class_node(builder, query_primitive_array_class(type)), type, length,
                           false);
}

/* The bytes of a string of UTF-16, from a span of characters. */
static bool chars_to_bytes(Builder *builder, IntrinsicCall *call) {
    enum { TOO_MANY_CHARS = INT32_MAX / 2 };
    if (has_thrown_here(builder))
        return false;
    IrNode *chars = call->arguments[0], *from = call->arguments[1], *count = call->arguments[2];
    build_guard(builder,
                BUILD(builder, IR_BELOW, TYPE_BOOLEAN, count, ir_int(builder->graph, TOO_MANY_CHARS)),
                EXIT_FOR_RANGE);
    guard_span(builder, chars, from, count);
    call->result = new_primitive_array(builder, TYPE_BYTE, BUILD(builder, IR_ADD, TYPE_INT, count, count));
    copy_unchecked(builder, chars, from, call->result, ir_int(builder->graph, 0), count, TYPE_CHAR);
    return true;
}

static bool new_array(Builder *builder, IntrinsicCall *call) {
    const IrSymbol *mirror = ir_as_symbol(call->arguments[0]);
    const IrSymbol *element = mirror ? mirror->object.mirrored : NULL;
    IrSymbol *class = element ? class_symbol(builder, query_array_class(element->handle)) : NULL;
    if (!class || has_thrown_here(builder))
        return false;
    guard_not_negative(builder, call->arguments[1]);
    call->result = build_new_array(builder, ir_symbol_node(builder->graph, class),
                                   class->class.facts.element_type, call->arguments[1], true);
    return true;
}

static bool get_length(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder) || known_element_type(builder, call->arguments[0]) == TYPE_VOID)
        return false;
    build_null_check(builder, call->arguments[0]);
    call->result = BUILD(builder, IR_LENGTH, TYPE_INT, call->arguments[0]);
    return true;
}

static bool check_index(Builder *builder, IntrinsicCall *call) {
    if (has_thrown_here(builder))
        return false;
    guard_not_negative(builder, call->arguments[1]);
    build_guard(builder, BUILD(builder, IR_BELOW, TYPE_BOOLEAN, call->arguments[0], call->arguments[1]),
                EXIT_FOR_RANGE);
    call->result = call->arguments[0];
    return true;
}

/* The library checks the index before it calls these two. */
static bool get_char(Builder *builder, IntrinsicCall *call) {
    IrNode *load = IR_NODE(builder->graph, IR_LOAD_RAW, TYPE_INT, call->arguments[0],
                           offset_of(builder, call->arguments[1], TYPE_CHAR));
    load->narrow_type = TYPE_CHAR;
    call->result = build(builder, load);
    return true;
}

static bool put_char(Builder *builder, IntrinsicCall *call) {
    IrNode *store = IR_NODE(builder->graph, IR_STORE_RAW, TYPE_VOID, call->arguments[0],
                            offset_of(builder, call->arguments[1], TYPE_CHAR), call->arguments[2]);
    store->narrow_type = TYPE_CHAR;
    build(builder, store);
    return true;
}

/* The method makes room for its product if it is given none, which its routine cannot do. */
static bool make_room_for_product(Builder *builder, IntrinsicCall *call) {
    enum { X_LENGTH = 1, Y_LENGTH = 3, PRODUCT = 4 };
    IrNode **arguments = call->arguments;
    if (ir_is_constant(arguments[PRODUCT], 0)) {
        IrNode *length = BUILD(builder, IR_ADD, TYPE_INT, arguments[X_LENGTH], arguments[Y_LENGTH]);
        arguments[PRODUCT] = new_primitive_array(builder, TYPE_INT, length);
    }
    return false;
}

const Intrinsic array_intrinsics[] = {
    {"java/lang/System", "arraycopy", NULL, array_copy},
    {"java/lang/Object", "clone", NULL, clone_array},
    {"java/util/Arrays", "copyOf", "([Ljava/lang/Object;I)[Ljava/lang/Object;", copy_of_objects},
    {"java/util/Arrays", "copyOfRange", "([Ljava/lang/Object;II)[Ljava/lang/Object;", copy_range_of_objects},
    {"java/lang/StringUTF16", "toBytes", "([CII)[B", chars_to_bytes},
    {"java/lang/reflect/Array", "newArray", NULL, new_array},
    {"java/lang/reflect/Array", "getLength", NULL, get_length},
    {"jdk/internal/util/Preconditions", "checkIndex", NULL, check_index},
    {"java/lang/StringUTF16", "getChar", NULL, get_char},
    {"java/lang/StringUTF16", "putChar", NULL, put_char},
    {"java/math/BigInteger", "implMultiplyToLen", NULL, make_room_for_product},
    {0},
};
